"""Chooses a reader or a writer by a file's suffix."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from dayi_runtime import limits
from dayi_runtime.errors import invalid, shorten, too_large
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files import delimited, json_lines, table, workbook
from dayi_services.knowledge.files.columns import ENTRIES, LABELLED
from dayi_services.knowledge.files.documents import readers as documents
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.records import Item, Record

_TABLES = {".csv": delimited.sheets, ".tsv": delimited.sheets, ".xlsx": workbook.sheets, ".xls": workbook.sheets}
SUFFIXES = (*_TABLES, ".jsonl", *documents.SUFFIXES)
_TABLE_WRITERS = {"csv": delimited.write, "xlsx": workbook.write}


class Labelled(NamedTuple):
    question: str
    id: str  # empty when the question should be refused
    place: str


def check_readable(name: str, size: int) -> None:
    if PurePath(name).suffix.lower() not in SUFFIXES:
        raise invalid(f"{name}: Dayi reads only {', '.join(SUFFIXES)} files.")
    if size > limits.FILE_BYTES:
        raise too_large(f"{name}: The file is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB.")


def is_document(name: str) -> bool:
    return PurePath(name).suffix.lower() in documents.SUFFIXES


def is_hidden(within_folder: PurePath) -> bool:
    """A folder's hidden files, and the lock files of Word and Excel, are not imported with it."""
    return any(part.startswith((".", "~$")) for part in within_folder.parts)


def read_file(name: str, content: bytes, notes: list[str], document_id: str = "") -> Sequence[Found[Item]]:
    """`notes` gets what the owner should know."""
    check_readable(name, len(content))
    if is_document(name):
        return _read_document(name, content, notes, document_id or name)
    if not content.strip():
        found: Sequence[Found[Item]] = []
    elif sheets := _TABLES.get(PurePath(name).suffix.lower()):
        found = table.read(sheets(name, content, ENTRIES, notes), notes)
    else:
        found = json_lines.read(name, content)
    # Importing it would retire everything that the file once had, which a failed save must not do.
    if not found:
        raise invalid(f"{name}: The file is empty: it has no entries.")
    return found


def _read_document(name: str, content: bytes, notes: list[str], id: str) -> list[Found[Item]]:
    layout = documents.read_document(name, content, notes)
    if not layout.passages:
        notes.append(f"{name} has no text, so nothing is answered from it.")
        return []
    record = DocumentRecord(id, layout.text).with_layout(layout)
    with at(name):
        record.check()
    return [Found(record, name)]


def read_labelled(name: str, content: bytes) -> list[Labelled]:
    sheets = _TABLES.get(PurePath(name).suffix.lower(), delimited.sheets)(name, content, LABELLED, [])
    cells = [row for sheet in sheets for row in sheet.read([])]
    rows = [Labelled(row["question"], row.get("id", ""), place) for place, row in cells if "question" in row]
    if not rows:
        raise invalid(f"{name}: The file has no questions.")
    for row in rows:
        with at(row.place):
            limits.check_question(row.question)
    return rows


def write_file(format: str, records: Sequence[Item]) -> bytes:
    """A table holds entries alone."""
    if format == "jsonl":
        return json_lines.write(records)
    if format not in _TABLE_WRITERS:
        raise invalid(f"Dayi exports to {', '.join(_TABLE_WRITERS)}, jsonl, not {shorten(format)}.")
    return _TABLE_WRITERS[format]([record for record in records if isinstance(record, Record)])
