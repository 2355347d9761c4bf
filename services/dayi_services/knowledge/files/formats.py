"""Chooses a reader or a writer by a file's suffix."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from dayi_runtime import limits
from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files import columns, delimited, front_matter, json_lines, tables, workbook
from dayi_services.knowledge.files.documents import readers as documents
from dayi_services.knowledge.files.documents.passages import build
from dayi_services.knowledge.files.found import Found, Unrelated, at
from dayi_services.knowledge.files.ids import give_ids
from dayi_services.knowledge.files.products import azure_export, exports, qna
from dayi_services.knowledge.files.prose import faq
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.threads import stack_exchange
from dayi_services.knowledge.records import Item, Record

_READERS = {
    **dict.fromkeys(tables.SHEETS, tables.read),
    ".jsonl": json_lines.read,
    ".qna": qna.read,
    **dict.fromkeys(exports.SUFFIXES, exports.read),
}
_SUFFIXES = (*_READERS, *documents.SUFFIXES)
READABLE = f"{', '.join(_SUFFIXES)} files or Stack Exchange's Posts.xml"
_TABLE_WRITERS = {"csv": delimited.write, "xlsx": workbook.write}
_AZURE_WRITERS = {"azure.tsv": azure_export.write_tsv, "azure.xlsx": azure_export.write_xlsx}


class Labelled(NamedTuple):
    question: str
    id: str  # empty when the question should be refused
    place: str


def with_companions(sources: Sequence[Source]) -> Iterable[Source]:
    """Files that make sense only together become one source."""
    return stack_exchange.with_companions(exports.with_companions(sources))


def is_readable(name: str) -> bool:
    return PurePath(name).suffix.lower() in _SUFFIXES or stack_exchange.is_of_dump(name)


def is_document(name: str) -> bool:
    return PurePath(name).suffix.lower() in documents.SUFFIXES


def read_file(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    """`notes` gets what the owner should know."""
    if is_document(source.name):
        yield from _read_page(source, notes)
        return
    found = map(_marked, _read_items(source, notes))
    noted = len(notes)
    try:
        first = next(found, None)
    except Unrelated as error:
        if not source.incidental:
            raise
        notes.append(f"{error.details()} It was skipped.")
        return
    # Importing it would retire everything that the file once had, which a failed save must not do.
    if not first:
        reasons = "".join(f" {note.removeprefix(f'{source.name}: ')}" for note in notes[noted:])
        raise invalid(f"{source.name}: The file is empty: it has no entries, threads or pairs.{reasons}")
    yield first
    yield from found


def _read_items(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    if source.suffix not in (*_SUFFIXES, ".xml"):
        raise invalid(f"{source.name}: Dayi reads only {READABLE}.")
    if source.suffix in exports.SUFFIXES:
        yield from exports.read(source, notes)
    elif source.is_blank():
        return
    elif source.suffix == ".xml":
        yield from stack_exchange.read(source, notes)
    else:
        yield from (exports.read if source.companions else _READERS[source.suffix])(source, notes)


def _marked(found: Found[Item]) -> Found[Item]:
    if isinstance(found.record, DocumentRecord) and front_matter.says_internal(found.record.text):
        found.record.internal = True
    return found


def _read_page(source: Source, notes: list[str]) -> list[Found[Item]]:
    """What a page says of itself holds for all that it brings, be that a document or entries."""
    found = _read_document(source.name, source.whole(), notes, source.document_id or source.name)
    internal = front_matter.page_says_internal(source)
    for one in found:
        one.record.internal = one.record.internal or internal
    if source.id_scope:
        entries = [one.record for one in found if isinstance(one.record, Record)]
        for entry in entries:
            entry.id = ""
        give_ids(entries, source.id_scope)
    return found


def _read_document(name: str, content: bytes, notes: list[str], id: str) -> list[Found[Item]]:
    text, document = documents.parse_document(name, content, notes)
    if entries := faq.read(name, id, text, document, notes):
        return entries
    layout = build(text, document)
    if not layout.passages:
        notes.append(f"{name} has no text, so nothing is answered from it.")
        return []
    record = DocumentRecord(id, layout.text).with_layout(layout)
    with at(name):
        record.check()
    return [Found(record, name)]


def read_labelled(name: str, content: bytes) -> list[Labelled]:
    sheets = tables.SHEETS.get(PurePath(name).suffix.lower(), delimited.sheets)(
        Source.of_bytes(name, content), [columns.LABELLED], []
    )
    cells = [row for sheet in sheets for row in sheet.read([])]
    rows = [Labelled(row["question"], row.get("id", ""), place) for place, row in cells if "question" in row]
    if not rows:
        raise invalid(f"{name}: The file has no questions.")
    for row in rows:
        with at(row.place):
            limits.check_question(row.question)
    return rows


def write_file(format: str, records: Sequence[Item], notes: list[str] | None = None) -> bytes:
    """A table holds entries alone. `notes` gets what else is left out of Azure's."""
    if format == "jsonl":
        return json_lines.write(records)
    entries = [record for record in records if isinstance(record, Record)]
    if format in _AZURE_WRITERS:
        return _AZURE_WRITERS[format](entries, [] if notes is None else notes)
    if format.startswith("azure."):
        raise invalid(f"Azure's table is a .tsv or .xlsx file, not {shorten(format.removeprefix('azure'))}.")
    if format not in _TABLE_WRITERS:
        raise invalid(f"Dayi exports to {', '.join(_TABLE_WRITERS)}, jsonl, not {shorten(format)}.")
    return _TABLE_WRITERS[format](entries)
