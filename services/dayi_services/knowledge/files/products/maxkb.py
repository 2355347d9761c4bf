"""MaxKB's table: a row is a paragraph, with a title and the questions that it answers."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.products.assembly import Remarks, entry, finished
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Item


def read(source: Source, sheets: Sequence[Sheet], notes: list[str]) -> Iterator[Found[Item]]:
    remarks = Remarks()
    found, paragraphs = [], []
    for place, cells in (row for sheet in sheets for row in sheet.read(notes)):
        title, content = cells.get("title", ""), cells.get("content", "")
        if "questions" in cells or not content:
            found.append(Found(entry("", cells.get("questions", title).splitlines(), content), place))
        else:
            paragraphs.append(f"## {' '.join(title.split())}\n\n{content}" if title else content)
            remarks.add("Paragraphs that have no questions were kept as a document", title or content)
    yield from finished(found, remarks)
    if paragraphs:
        with at(source.name):
            id = source.document_id or PurePath(source.name).name
            document = DocumentRecord(id, "\n\n".join(paragraphs)).laid_out("markdown")
            document.check()
        yield Found(document, source.name)
    remarks.report(source.name, notes)
