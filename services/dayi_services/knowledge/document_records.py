"""A document as it is stored and as file readers yield it, and the rules that it must keep."""

from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from msgspec import field
from msgspec.structs import replace

from dayi.v1 import document_pb2
from dayi_runtime import limits
from dayi_runtime.errors import ServiceError, invalid
from dayi_services.knowledge.files.documents.layout import Layout, Passage
from dayi_services.knowledge.files.documents.markup import escaped
from dayi_services.knowledge.files.documents.readers import TEXT_FORMATS, read_text
from dayi_services.knowledge.records import PUBLIC, Item, check_tags, check_texts, check_url

_TITLE_CHARACTERS = 500


class DocumentRecord(Item, tag="document"):
    text: str
    title: str = ""
    url: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)

    def laid_out(self, format: str = "") -> DocumentRecord:
        """With the passages of its own text."""
        by_suffix = TEXT_FORMATS.get(PurePosixPath(self.id).suffix.lower(), "markdown")
        return self.with_layout(read_text(self.text, format or by_suffix))

    def with_layout(self, layout: Layout) -> DocumentRecord:
        title = self.title or layout.title[:_TITLE_CHARACTERS] or PurePosixPath(self.id).stem[:_TITLE_CHARACTERS]
        return replace(self, text=layout.text, passages=layout.passages, title=title, url=self.url or layout.url)

    def check(self) -> None:
        check_texts("id", [self.id], limits.DOCUMENT_ID_CHARACTERS)
        check_texts("title", filter(None, [self.title]), _TITLE_CHARACTERS)
        check_url(self.url)
        check_tags(self.tags)
        if not self.passages:
            raise invalid("The text is empty.")
        if not all(map(self._holds, self.passages)):
            raise invalid("The passages do not match the text. After editing the text, leave 'passages' out.")

    def _holds(self, passage: Passage) -> bool:
        runs = passage.runs
        return (
            len(runs) % 3 == 0
            and all(0 <= number < 2**31 for number in (*runs, passage.page))
            and all(
                at + length <= len(passage.text) and passage.text[at : at + length] == self.text[there : there + length]
                for at, there, length in zip(runs[::3], runs[1::3], runs[2::3], strict=True)
            )
        )


def to_proto(id: str, body: dict[str, Any], revision: int) -> document_pb2.Document:
    document = document_pb2.Document(id=id, etag=str(revision), **PUBLIC | body)
    if document.passages and not any(passage.blocks for passage in document.passages):
        _add_blocks(document)
    return document


def _add_blocks(document: document_pb2.Document) -> None:
    """Migrates one that was stored or exported without them. Only Markdown kept its source, to be read again."""
    again: list[Passage] = []
    if PurePosixPath(document.id).suffix.lower() not in (".txt", ".html", ".htm", ".docx", ".pdf"):
        with suppress(ServiceError):
            again = read_text(document.text, "markdown").passages
    known = {tuple(passage.runs): passage.blocks for passage in again}
    is_same = known.keys() == {tuple(passage.runs) for passage in document.passages}
    for passage in document.passages:
        passage.blocks.extend(known[tuple(passage.runs)] if is_same else map(escaped, passage.text.splitlines()))
