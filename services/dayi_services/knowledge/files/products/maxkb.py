"""MaxKB's table: a row is a paragraph, with a title and the questions that it answers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.products.assembly import Remarks, entry, finished
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Item

_HIDDEN = " (hidden)"  # ends the id of the document that hidden rows make


def read(source: Source, sheets: Sequence[Sheet], notes: list[str]) -> Iterator[Found[Item]]:
    remarks = Remarks()
    found = []
    paragraphs: defaultdict[bool, list[str]] = defaultdict(list)  # by whether they are internal
    for place, cells in (row for sheet in sheets for row in sheet.read(notes)):
        title, content, is_internal = cells.get("title", ""), cells.get("content", ""), "internal" in cells
        if "questions" in cells or not content:
            questions = cells.get("questions", title).splitlines()
            found.append(Found(entry("", questions, content, internal=is_internal or None), place))
        else:
            paragraphs[is_internal].append(f"## {' '.join(title.split())}\n\n{content}" if title else content)
            remarks.add("Paragraphs that have no questions were kept as a document", title or content)
    yield from finished(found, remarks)
    for is_internal, texts in paragraphs.items():
        with at(source.name):
            id = (source.document_id or PurePath(source.name).name).removesuffix(_HIDDEN) + _HIDDEN * is_internal
            document = DocumentRecord(id, "\n\n".join(texts), internal=is_internal or None).laid_out("markdown")
            document.check()
        yield Found(document, source.name)
    remarks.report(source.name, notes)
