"""Reads each sheet of a CSV file or a workbook by its layout."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from more_itertools import partition

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files import columns, delimited, entry_rows, pairs, phrasing_cells, workbook
from dayi_services.knowledge.files.found import Found, note_each
from dayi_services.knowledge.files.products import azure_table, maxkb
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.threads import rows as thread_rows
from dayi_services.knowledge.records import Item

SHEETS = {".csv": delimited.sheets, ".tsv": delimited.sheets, ".xlsx": workbook.sheets, ".xls": workbook.sheets}


def read(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    sheets = SHEETS[source.suffix](source, columns.CONTENT, notes)
    visible, hidden = map(list, partition(attrgetter("is_hidden"), sheets))
    taken: set[tuple[type, str]] = set()
    for found in _read(source, visible, notes):
        if hidden:
            taken.add(_key(found))
        yield found
    for sheet in hidden:
        yield from _read_hidden(source, sheet, taken, notes)


def _read_hidden(source: Source, sheet: Sheet, taken: set[tuple[type, str]], notes: list[str]) -> list[Found[Item]]:
    """It may be an old copy or a rough draft, so it neither stops the import nor changes what the others say."""
    try:
        copies, new = partition(lambda found: _key(found) not in taken, list(_read(source, [sheet], notes)))
    except ServiceError as error:
        notes.append(f"{sheet.place} is hidden, and was not read. {error.details()}")
        return []
    notes.append(f"{sheet.place} is hidden, so it was read as internal.")
    note_each(notes, sheet.place, "Ids that another sheet has were skipped", [found.record.id for found in copies])
    kept = list(new)
    taken.update(map(_key, kept))
    return kept


def _key(found: Found[Item]) -> tuple[type, str]:
    return type(found.record), found.record.id


def _read(source: Source, sheets: Sequence[Sheet], notes: list[str]) -> Iterator[Found[Item]]:
    def of(layout: columns.Layout) -> list[Sheet]:
        return [sheet for sheet in sheets if sheet.header.layout is layout]

    if not of(columns.THREADS) and not of(columns.PAIRS):
        source.check_size()  # The others are joined in memory.
    rows = (row for sheet in of(columns.ENTRIES) for row in phrasing_cells.read(sheet, notes))
    is_export = any(set(sheet.header.roles) >= set(entry_rows.EXPORTED) for sheet in sheets)
    yield from entry_rows.read(rows, is_export=is_export)
    yield from azure_table.read(of(columns.AZURE), notes)
    yield from maxkb.read(source, of(columns.MAXKB), notes)
    for sheet in of(columns.SYNONYMS):
        yield from azure_table.read_synonyms(sheet, notes)
    for sheet in of(columns.THREADS):
        yield from thread_rows.read(sheet, notes)
    for sheet in of(columns.PAIRS):
        yield from pairs.read(sheet, notes)
