"""Excel workbooks."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from more_itertools import partition
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from dayi_runtime.errors import invalid, too_large
from dayi_services.knowledge.files import archive, entry_rows
from dayi_services.knowledge.files.columns import CAN_BE_INTERNAL, ENTRIES, Header, Layout, examples
from dayi_services.knowledge.files.headers import headerless, locate, no_header
from dayi_services.knowledge.files.scanning import xls, xlsx
from dayi_services.knowledge.files.scanning.scan import Scan
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Record

CELLS = 20_000_000  # from A1 to the last one used, in all of a workbook's sheets
# Empty cells take memory too, so past this many, one in a hundred must be filled.
_SPARSE_CELLS, _SPARSEST = 5_000_000, 100

_Merge = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell


class _Grid(NamedTuple):
    place: str
    rows: list[list[str]]
    merges: list[_Merge]
    hidden_rows: set[int]  # by hand, from 1
    is_hidden: bool

    def sheet(self, header: Header) -> Sheet:
        banners = _banners(self.rows, self.merges, header)
        return Sheet(self.place, self.rows.copy, header, banners, self.hidden_rows, self.is_hidden)


def sheets(source: Source, layouts: Sequence[Layout], notes: list[str]) -> list[Sheet]:
    visible, hidden = map(list, partition(attrgetter("is_hidden"), _grids(source, notes)))
    hidden_sheets = []
    for grid in hidden:
        if (header := locate(grid.rows, layouts, source.columns)) and header.layout in CAN_BE_INTERNAL:
            hidden_sheets.append(grid.sheet(header))
        else:
            notes.append(f"{grid.place} is hidden, and was not read.")
    headers = [locate(grid.rows, layouts, source.columns) for grid in visible]
    if not any(headers) and ENTRIES in layouts and not source.columns:
        headers = [headerless(grid.rows) for grid in visible]
    if not any(headers):  # Going on with the hidden sheets alone would retire what the visible ones once had.
        raise no_header(source.name, visible[0].rows if visible else [], layouts, source.columns)
    found = []
    for grid, header in zip(visible, headers, strict=True):
        if header:
            found.append(grid.sheet(header))
        else:
            notes.append(f"{grid.place} lacks the columns {source.columns or examples(layouts)}, and was not read.")
    return found + hidden_sheets


def _grids(source: Source, notes: list[str]) -> Iterator[_Grid]:
    name, content = source.name, source.whole()
    try:
        scans = xlsx.scan(archive.open_within_limits(name, content)) if content.startswith(b"PK") else xls.scan(content)
        _check_span(name, scans)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about, scan in zip(book.sheets_metadata, scans, strict=True):
            if about.typ == SheetTypeEnum.WorkSheet and scan.filled:
                place = f"{name}, sheet {about.name!r}"
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                rows, merges = _rows(sheet), sheet.merged_cell_ranges
                by_hand = scan.hidden_by_hand(rows)  # A filter sees a merged cell in its first row alone.
                if any(any(rows[number]) for number in scan.hidden - by_hand if number < len(rows)):
                    notes.append(f"{place}: A filter is on. The rows that it hides were read like the others.")
                _fill_down(rows, merges)
                is_hidden = about.visible != SheetVisibleEnum.Visible
                yield _Grid(place, rows, merges, {number + 1 for number in by_hand}, is_hidden)
    except (CalamineError, *archive.DAMAGE) as error:
        raise invalid(f"{name}: The workbook is damaged, has a password, or is not an Excel file ({error}).") from error


def _check_span(name: str, scans: Sequence[Scan]) -> None:
    """Before calamine sees the file, since it makes room for every cell up to the last."""
    most = min(CELLS, max(_SPARSE_CELLS, _SPARSEST * sum(scan.filled for scan in scans)))
    if sum(scan.height * scan.width for scan in scans) > most:
        largest = max(scans, key=lambda scan: scan.height * scan.width)
        raise too_large(
            f"{name}, sheet {largest.name!r}: The workbook spans over {most:,} cells, as far as row "
            f"{largest.height:,} and column {largest.width:,}. Delete those far from the rest."
        )


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    return [[_shown(cell) if cell != "" else "" for cell in row] for row in sheet.to_python(skip_empty_area=False)]


def _fill_down(rows: list[list[str]], merges: list[_Merge]) -> None:
    """A cell that is merged downwards belongs to each of its rows."""
    ends: dict[int, int] = {}  # by column, so that merges that overlap fill no cell twice
    for (top, left), (bottom, _) in sorted(merges):
        for row in rows[max(top, ends.get(left, 0)) + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
        ends[left] = max(bottom, ends.get(left, 0))


def _banners(rows: list[list[str]], merges: list[_Merge], header: Header) -> set[int]:
    """A heading such as "Delivery" over a run of entries is merged into the answer's column from its left."""
    answer = header.roles.index("answer") if "answer" in header.roles else -1
    across = {top for (top, left), (_, right) in merges if left < answer <= right and top < len(rows)}
    return {top + 1 for top in across if sum(map(bool, rows[top])) == 1}


def _shown(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"  # Excel's own precision, and no ".0"
        case datetime():
            return cell.isoformat(" ").removesuffix(":00")
    return str(cell).replace("\r\n", "\n")


def write(records: Sequence[Record]) -> bytes:
    return write_rows("FAQ", entry_rows.write(records))


def write_rows(title: str, rows: Iterable[Sequence[str]]) -> bytes:
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet(title)
        sheet.freeze_panes(1, 0)
        sheet.set_column(1, 2, 60)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell:
                    sheet.write_string(number, column, cell)  # never a formula
    return output.getvalue()
