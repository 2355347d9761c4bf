"""Reads each sheet of a CSV file or a workbook by its layout."""

from collections.abc import Iterator

from dayi_services.knowledge.files import columns, delimited, entry_rows, pairs, phrasing_cells, workbook
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.files.products import azure_table, maxkb
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.threads import rows as thread_rows
from dayi_services.knowledge.records import Item

SHEETS = {".csv": delimited.sheets, ".tsv": delimited.sheets, ".xlsx": workbook.sheets, ".xls": workbook.sheets}


def read(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    sheets = SHEETS[source.suffix](source, columns.CONTENT, notes)

    def of(layout: columns.Layout) -> list[Sheet]:
        return [sheet for sheet in sheets if sheet.header.layout is layout]

    if not of(columns.THREADS) and not of(columns.PAIRS):
        source.check_size()  # The others are joined in memory.
    yield from entry_rows.read(row for sheet in of(columns.ENTRIES) for row in phrasing_cells.read(sheet, notes))
    yield from azure_table.read(of(columns.AZURE), notes)
    yield from maxkb.read(source, of(columns.MAXKB), notes)
    for sheet in of(columns.SYNONYMS):
        yield from azure_table.read_synonyms(sheet, notes)
    for sheet in of(columns.THREADS):
        yield from thread_rows.read(sheet, notes)
    for sheet in of(columns.PAIRS):
        yield from pairs.read(sheet, notes)
