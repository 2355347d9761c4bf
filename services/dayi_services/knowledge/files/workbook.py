"""Excel workbooks."""

import io
import zipfile
from collections.abc import Sequence
from datetime import datetime

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large
from dayi_services.knowledge.files import table
from dayi_services.knowledge.files.columns import Layout, examples, find_header, no_header
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Record


def sheets(source: Source, layouts: Sequence[Layout], notes: list[str]) -> list[Sheet]:
    name, content = source.name, source.whole()
    found, first_line = [], ""
    try:
        _check_unpacked_size(name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            place = f"{name}, sheet {about.name!r}"
            if about.visible != SheetVisibleEnum.Visible:
                notes.append(f"{place} is hidden, and was not read.")
            elif about.typ == SheetTypeEnum.WorkSheet and (rows := _rows(book, about.name)):
                first_line = first_line or ", ".join(next(filter(any, rows), ()))
                if header := find_header(rows, layouts):
                    found.append(Sheet(place, rows.copy, header))
                else:
                    notes.append(f"{place} lacks the columns {examples(layouts)}, and was not read.")
    except (CalamineError, zipfile.BadZipFile) as error:
        raise invalid(f"{name}: The workbook is damaged, has a password, or is not an Excel file ({error}).") from error
    if not found:
        raise no_header(name, first_line, layouts)
    return found


def _check_unpacked_size(name: str, content: bytes) -> None:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                raise too_large(f"{name}: The workbook unpacks to over {limits.UNPACKED_BYTES // limits.MEGABYTE} MB.")


def _rows(book: CalamineWorkbook, name: str) -> list[list[str]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    rows = [[_shown(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell that is merged downwards belongs to each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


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
    import xlsxwriter

    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        sheet = book.add_worksheet("FAQ")
        sheet.freeze_panes(1, 0)
        sheet.set_column(1, 2, 60)
        for number, row in enumerate(table.write(records)):
            for column, cell in enumerate(row):
                if cell:
                    sheet.write_string(number, column, cell)  # never a formula
    return output.getvalue()
