"""Scans the records of an .xls file. Their names are those of Microsoft's specification, [MS-XLS]."""

import io
import struct
import sys
from collections.abc import Iterator

from olefile import OleFileIO

from dayi_services.knowledge.files.scanning.filters import Criterion, Filter
from dayi_services.knowledge.files.scanning.scan import Scan

_EOF, _FILE_PASS, _BOUND_SHEET, _FILTER_MODE, _MUL_RK, _ROW = 0x0A, 0x2F, 0x85, 0x9B, 0xBD, 0x208
_CELLS = {0x06, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}  # Formula, RString, LabelSst, Number, Label, BoolErr, RK
_ZERO_HEIGHT = 0x20


def scan(content: bytes) -> list[Scan]:
    """In the workbook's order. Raises ValueError or OSError for a damaged file."""
    try:
        with OleFileIO(io.BytesIO(content)) as container:
            return _scan(container.openstream("Workbook" if container.exists("Workbook") else "Book").read())
    except (struct.error, IndexError) as error:
        raise ValueError("a record is cut short") from error


def _scan(stream: bytes) -> list[Scan]:
    sheets: dict[int, Scan] = {}  # by where each starts
    sheet: Scan | None = None
    unseen = 0
    for offset, kind, data in _records(stream):
        if offset in sheets:
            sheet, unseen = sheets[offset], unseen - 1
        if kind == _FILE_PASS:
            raise ValueError("it is encrypted")
        if kind == _BOUND_SHEET:
            name = data[8:].decode("utf-16-le" if data[7] == 1 else "latin-1", "replace")
            sheets[int.from_bytes(data[:4], "little")], unseen = Scan(name), unseen + 1
        elif kind == _EOF:
            sheet = None
            if not unseen:
                return list(sheets.values())
        elif sheet:
            _take(sheet, kind, data)
    raise ValueError("a sheet is missing")


def _take(sheet: Scan, kind: int, data: bytes) -> None:
    if kind in _CELLS or kind == _MUL_RK:  # which is a run of cells, and ends with its last column
        row, column = struct.unpack_from("<HH", data)
        sheet.add_cell(row, int.from_bytes(data[-2:], "little") if kind == _MUL_RK else column)
    elif kind == _ROW and data[12] & _ZERO_HEIGHT:
        sheet.hidden.add(int.from_bytes(data[:2], "little"))
    elif kind == _FILTER_MODE:  # Its criteria are not read, so it accounts for every hidden row.
        sheet.filters = [Filter(range(sys.maxsize), [Criterion(0)])]


def _records(stream: bytes) -> Iterator[tuple[int, int, bytes]]:
    offset = 0
    while offset + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, offset)
        yield offset, kind, stream[offset + 4 : offset + 4 + size]
        offset += 4 + size
