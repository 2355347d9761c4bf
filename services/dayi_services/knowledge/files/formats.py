"""Chooses a reader or a writer by a file's suffix."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from dayi_runtime import limits
from dayi_runtime.errors import invalid, shorten, too_large
from dayi_services.knowledge.files import delimited, json_lines, table, workbook
from dayi_services.knowledge.files.columns import ENTRIES, LABELLED
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.records import Record

_TABLES = {".csv": delimited.sheets, ".tsv": delimited.sheets, ".xlsx": workbook.sheets, ".xls": workbook.sheets}
SUFFIXES = (*_TABLES, ".jsonl")
_WRITERS: dict[str, Callable[[Sequence[Record]], bytes]] = {
    "csv": delimited.write,
    "xlsx": workbook.write,
    "jsonl": json_lines.write,
}


class Labelled(NamedTuple):
    question: str
    id: str  # empty when the question should be refused
    place: str


def check_readable(name: str, size: int) -> None:
    if PurePath(name).suffix.lower() not in SUFFIXES:
        raise invalid(f"{name}: Dayi reads only {', '.join(SUFFIXES)} files.")
    if size > limits.FILE_BYTES:
        raise too_large(f"{name}: The file is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB.")


def read_file(name: str, content: bytes, notes: list[str]) -> list[Found]:
    """`notes` gets what the owner should know."""
    check_readable(name, len(content))
    if not content.strip():
        found = []
    elif sheets := _TABLES.get(PurePath(name).suffix.lower()):
        found = table.read(sheets(name, content, ENTRIES, notes), notes)
    else:
        found = json_lines.read(name, content)
    # Importing it would retire everything that the file once had, which a failed save must not do.
    if not found:
        raise invalid(f"{name}: The file is empty: it has no entries.")
    return found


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


def write_file(format: str, records: Sequence[Record]) -> bytes:
    if format not in _WRITERS:
        raise invalid(f"Dayi exports to {', '.join(_WRITERS)}, not {shorten(format)}.")
    return _WRITERS[format](records)
