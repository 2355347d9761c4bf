"""Excel workbooks."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from dayi_runtime.errors import invalid, too_large
from dayi_services.knowledge.files import archive, entry_rows
from dayi_services.knowledge.files.columns import ENTRIES, Header, Layout, examples
from dayi_services.knowledge.files.headers import headerless, locate, no_header
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Record

CELLS = 20_000_000  # from A1 to the last one used, in all of a workbook's sheets

_Merge = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell


def sheets(source: Source, layouts: Sequence[Layout], notes: list[str]) -> list[Sheet]:
    read = list(_visible_sheets(source, notes))
    headers = [locate(rows, layouts, source.columns) for _, rows, _ in read]
    if not any(headers) and ENTRIES in layouts and not source.columns:
        headers = [headerless(rows) for _, rows, _ in read]
    if not any(headers):
        raise no_header(source.name, read[0][1] if read else [], layouts, source.columns)
    found = []
    for (place, rows, merges), header in zip(read, headers, strict=True):
        if header:
            found.append(Sheet(place, rows.copy, header, _banners(rows, merges, header)))
        else:
            notes.append(f"{place} lacks the columns {source.columns or examples(layouts)}, and was not read.")
    return found


def _visible_sheets(source: Source, notes: list[str]) -> Iterator[tuple[str, list[list[str]], list[_Merge]]]:
    name, content = source.name, source.whole()
    cells = 0
    try:
        if content.startswith(b"PK"):
            archive.open_within_limits(name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            place = f"{name}, sheet {about.name!r}"
            if about.visible != SheetVisibleEnum.Visible:
                notes.append(f"{place} is hidden, and was not read.")
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                last_row, last_column = sheet.end or (0, 0)
                if (cells := cells + (last_row + 1) * (last_column + 1)) > CELLS:
                    raise too_large(
                        f"{place}: The workbook spans over {CELLS:,} cells. Delete those far from the rest."
                    )
                if rows := _rows(sheet):
                    yield place, rows, sheet.merged_cell_ranges
    except (CalamineError, *archive.DAMAGE) as error:
        raise invalid(f"{name}: The workbook is damaged, has a password, or is not an Excel file ({error}).") from error


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    rows = [[_shown(cell) if cell != "" else "" for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell that is merged downwards belongs to each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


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
