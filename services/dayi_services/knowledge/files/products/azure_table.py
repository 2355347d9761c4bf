"""The table of Azure question answering and QnA Maker, and its sheet of synonyms."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.files import entry_rows
from dayi_services.knowledge.files.cells import format_pairs
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.files.products.assembly import Remarks, synonyms
from dayi_services.knowledge.files.products.azure_json import SUGGESTIONS, Prompt, follow_ups, lowered
from dayi_services.knowledge.files.sheets import Row, Sheet
from dayi_services.knowledge.records import Record, SynonymsRecord

_ESCAPED = re.compile(r"(?<!\\)(\\++)n")


def read(sheets: Sequence[Sheet], notes: list[str]) -> list[Found[Record]]:
    return entry_rows.read((row for sheet in sheets for row in _rows(sheet, notes)), row_per_phrasing=True)


def read_synonyms(sheet: Sheet, notes: list[str]) -> Iterator[Found[SynonymsRecord]]:
    """A row is a group, with a word in each cell or all of them in one."""
    rows = ([cell for cell in row if cell.strip()] for row in islice(sheet.rows(), sheet.header.row + 1, None))
    groups = (row if len(row) > 1 else _words(row[0]) for row in rows if row)
    remarks = Remarks()
    yield from synonyms(sheet.place, groups, remarks)
    remarks.report(sheet.place, notes)


def _words(cell: str) -> list[str]:
    return next(csv.reader([re.sub("[\r\n，、]", ",", cell)], skipinitialspace=True))


def _rows(sheet: Sheet, notes: list[str]) -> Iterator[Row]:
    """With Dayi's own columns in place of Azure's."""
    remarks = Remarks()
    for place, cells in sheet.read(notes):
        for role in cells.keys() & {"question", "answer"}:
            cells[role] = _ESCAPED.sub(_unescaped, cells[role]).strip()
        if (id := cells.pop("qna_id", "0")) != "0":  # 0 asks Azure to choose one.
            cells["id"] = id
        if "metadata" in cells:
            cells["tags"] = cells.pop("metadata").lower()
        if (prompts := cells.pop("prompts", "[]")) != "[]":
            cells["follow_ups"] = _follow_ups(prompts, place)
        if cells.pop("suggested", "[]") != "[]":
            remarks.add(SUGGESTIONS, cells.get("id") or cells.get("question", ""))
        yield place, cells
    remarks.report(sheet.place, notes)


def _unescaped(match: re.Match[str]) -> str:
    pairs, is_line_break = divmod(len(match[1]), 2)
    return "\\" * pairs + ("\n" if is_line_break else "n")


def _follow_ups(cell: str, place: str) -> str:
    try:
        prompts = msgspec.convert(lowered(msgspec.json.decode(cell)), list[Prompt], strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise invalid(f"{place}: The prompts, {shorten(cell)}, are not a JSON list such as Azure writes.") from error
    return format_pairs([(link.id, link.text) for link in follow_ups(prompts)])
