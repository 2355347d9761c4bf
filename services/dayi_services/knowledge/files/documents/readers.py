"""Chooses a document's reader by its suffix. Each is imported on first use, as its library is slow to load."""

from pathlib import PurePath

from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.files.documents.blocks import Document, transcribe
from dayi_services.knowledge.files.documents.layout import Layout
from dayi_services.knowledge.files.documents.passages import build
from dayi_services.knowledge.files.source import Source

TEXT_FORMATS = {".md": "markdown", ".markdown": "markdown", ".txt": "text", ".html": "html", ".htm": "html"}
SUFFIXES = (*TEXT_FORMATS, ".docx", ".pdf")


def parse_document(name: str, content: bytes, notes: list[str]) -> tuple[str, Document]:
    """The text that offsets count in, and its blocks. `notes` gets what the owner should know."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise invalid(f"{name}: Dayi reads documents only from {', '.join(SUFFIXES)} files.")
    if not content:
        return "", Document()
    if suffix in TEXT_FORMATS:
        return _parse_text(name, Source.of_bytes(name, content).text(), TEXT_FORMATS[suffix])
    if suffix == ".pdf":
        from dayi_services.knowledge.files.documents import pdf

        document = pdf.read(name, content, notes)
    else:
        from dayi_services.knowledge.files.documents import word

        document = word.read(name, content, notes)
    return transcribe(document.blocks), document


def read_text(text: str, format: str) -> Layout:
    return build(*_parse_text("The text", text, format))


def _parse_text(name: str, source: str, format: str) -> tuple[str, Document]:
    source = source.removeprefix("\ufeff")
    match format:
        case "markdown":
            from dayi_services.knowledge.files.documents import markdown

            return source, markdown.read(name, source)
        case "text":
            from dayi_services.knowledge.files.documents import text

            return source, text.read(source)
        case "html":
            from dayi_services.knowledge.files.documents import html

            document = html.read(name, source)
            return transcribe(document.blocks), document
    raise invalid(f"A document's format is markdown, text or html, not {shorten(format)}.")
