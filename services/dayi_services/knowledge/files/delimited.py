"""CSV and TSV, with any common separator."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from dayi_runtime import limits
from dayi_runtime.errors import invalid
from dayi_services.knowledge.files import table
from dayi_services.knowledge.files.columns import HEADER_ROWS, Layout
from dayi_services.knowledge.files.decoding import decode
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.records import Record

_SEPARATORS = ",\t;|"
# A spreadsheet would run a cell that starts like this. An apostrophe in front makes it text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")

csv.field_size_limit(limits.FILE_BYTES)


def sheets(name: str, content: bytes, layout: Layout, notes: list[str]) -> list[Sheet]:
    text = decode(name, content)
    # The separator is the one under which there is a header.
    for separator in _SEPARATORS:
        start = list(
            islice(csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True), HEADER_ROWS)
        )
        if header := layout.find_header(start):
            return [Sheet(name, list(_rows(name, text, separator)), header)]
    raise layout.missing(name, text.lstrip().partition("\n")[0].rstrip())


def _rows(name: str, text: str, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for row in csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row]
    except csv.Error as error:
        raise invalid(
            f"{name}, row {number + 1}: A quotation mark is not closed, or is not doubled inside a quoted cell."
        ) from error


def write(records: Sequence[Record]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in table.write(records)
    )
    return output.getvalue().encode("utf-8-sig")  # Excel needs the mark to read Chinese.
