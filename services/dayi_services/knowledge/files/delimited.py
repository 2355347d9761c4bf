"""CSV and TSV, with any common separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from dayi_runtime import limits
from dayi_runtime.errors import invalid
from dayi_services.knowledge.files import entry_rows
from dayi_services.knowledge.files.columns import AZURE, ENTRIES, Layout
from dayi_services.knowledge.files.headers import headerless, locate, no_header
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Record

_HEADER_LINES = 200  # A row above the header may have several.
_SEPARATORS = "\t,;|"
_QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"((?:[^"]++|"")*+)"(?![^\t\r\n])')
_NEEDS_QUOTES = re.compile(r'[",\t\r\n]')
# A spreadsheet would run a cell that starts like this, once it has taken the quotes off.
_FORMULA = re.compile(r"""['"]*[=+\-@\t\r]""")

csv.field_size_limit(limits.FILE_BYTES)


def sheets(source: Source, layouts: Sequence[Layout], notes: list[str]) -> list[Sheet]:
    lines = list(islice(source.lines(), _HEADER_LINES))
    starts = {each: list(csv.reader(lines, delimiter=each, skipinitialspace=True)) for each in _SEPARATORS}
    separators = sorted(starts, key=lambda each: -_evenness(starts[each]))
    # The separator is the one under which there is a header.
    for separator in separators:
        if header := locate(starts[separator], layouts, source.columns):
            if header.layout is AZURE and separator == "\t" and not _is_saved_again(source):
                return [Sheet(source.name, partial(_unquoted_rows, source), header)]
            return [Sheet(source.name, partial(_rows, source, separator), header)]
    if ENTRIES in layouts and not source.columns and (header := headerless(starts[separators[0]])):
        return [Sheet(source.name, partial(_rows, source, separators[0]), header)]
    raise no_header(source.name, starts[separators[0]], layouts, source.columns)


def _is_saved_again(source: Source) -> bool:
    source.check_size()
    return is_quoted(source.text())


def is_quoted(tabbed: str) -> bool:
    """Azure writes quotation marks as they are, but a spreadsheet that saves its file again quotes as in CSV."""
    if '"' in _QUOTED_CELL.sub("", tabbed):
        return False
    cells = _QUOTED_CELL.findall(tabbed)
    return tabbed.startswith('"') or (bool(cells) and all(map(_NEEDS_QUOTES.search, cells)))


def _evenness(rows: Sequence[Sequence[str]]) -> float:
    """The share of rows that have the commonest number of columns."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) / max(1, sum(map(bool, rows)))


def _rows(source: Source, separator: str) -> Iterator[list[str]]:
    number = 0
    try:
        for row in csv.reader(source.lines(), delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield list(map(_unescaped, row))
    except csv.Error as error:
        raise invalid(
            f"{source.name}, row {number + 1}: A quotation mark is not closed, or is not doubled inside a quoted cell."
        ) from error


def _unquoted_rows(source: Source) -> Iterator[list[str]]:
    return (list(map(_unescaped, line.rstrip("\n").split("\t"))) for line in source.lines())


def escape_formula(cell: str) -> str:
    """An apostrophe in front makes it text."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unescaped(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write(records: Sequence[Record]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows(map(escape_formula, row) for row in entry_rows.write(records))
    return output.getvalue().encode("utf-8-sig")  # Excel needs the mark to read Chinese.
