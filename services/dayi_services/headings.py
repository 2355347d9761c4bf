from dayi.v1.document_pb2 import Document, Passage


def heading(document: Document, passage: Passage) -> str:
    """The context in which a passage is indexed and read."""
    return ", ".join([document.title, *passage.section])[-200:]
