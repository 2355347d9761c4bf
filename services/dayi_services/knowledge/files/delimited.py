"""CSV and TSV, with any common separator."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from dayi_runtime import limits
from dayi_runtime.errors import invalid
from dayi_services.knowledge.files import table
from dayi_services.knowledge.files.columns import Layout, find_header, no_header
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Record

_HEADER_LINES = 200  # A row above the header may have several.
_SEPARATORS = ",\t;|"
# A spreadsheet would run a cell that starts like this. An apostrophe in front makes it text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")

csv.field_size_limit(limits.FILE_BYTES)


def sheets(source: Source, layouts: Sequence[Layout], notes: list[str]) -> list[Sheet]:
    start = list(islice(source.lines(), _HEADER_LINES))
    # The separator is the one under which there is a header.
    for separator in _SEPARATORS:
        if header := find_header(csv.reader(start, delimiter=separator, skipinitialspace=True), layouts):
            return [Sheet(source.name, partial(_rows, source, separator), header)]
    raise no_header(source.name, next(filter(None, map(str.strip, start)), ""), layouts)


def _rows(source: Source, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for row in csv.reader(source.lines(), delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row]
    except csv.Error as error:
        raise invalid(
            f"{source.name}, row {number + 1}: A quotation mark is not closed, or is not doubled inside a quoted cell."
        ) from error


def write(records: Sequence[Record]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows(
        [f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in table.write(records)
    )
    return output.getvalue().encode("utf-8-sig")  # Excel needs the mark to read Chinese.
