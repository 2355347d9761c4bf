"""Tables whose titles do not say what their columns hold: the owner's --columns, and two columns with no header."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from dayi_models.text.normalize import fold, has_han
from dayi_runtime.errors import ServiceError, invalid, shorten
from dayi_services.knowledge.files.columns import AZURE, ENTRIES, HEADER_ROWS, Header, Layout, examples, find_header
from dayi_services.knowledge.files.wording import is_like_question

Rows = Sequence[Sequence[str]]

_IGNORE = "ignore"
_LETTERS = [*ascii_uppercase, *(first + second for first in ascii_uppercase for second in ascii_uppercase)]
_COLUMNS_SHOWN = 12
_LONGEST_TITLE = 30
_FIELD_NAME = re.compile(r"[A-Za-z][A-Za-z_ ]{0,30}")
_REMARK = re.compile(r"[(（]?(?:必填|选填|非必填|required\W*$|optional\W*$)", re.IGNORECASE)


def locate(rows: Rows, layouts: Sequence[Layout], columns: str) -> Header | None:
    return _chosen(rows[:HEADER_ROWS], _choices(columns)) if columns.strip() else find_header(rows, layouts)


def headerless(rows: Rows) -> Header | None:
    """Two columns, of which the first plainly asks, as in Dialogflow's FAQ files."""
    filled = [(number, row) for number, row in enumerate(rows[:HEADER_ROWS]) if any(map(str.strip, row[1:]))]
    if not filled or any(cell.strip() for _, row in filled for cell in row[2:]):
        return None
    asking = [is_like_question(row[0].strip()) for _, row in filled]
    if not asking[0] or sum(asking) <= len(asking) / 2:
        return None
    # One line above the first pair is a title, unless it asks too.
    first = next((number for number, row in enumerate(rows) if row and is_like_question(row[0].strip())), 0)
    return Header(first - 1, ["", ""], ["question", "answer"], ENTRIES, guessed=True)


def is_second_header(header: Header, row: Sequence[str]) -> bool:
    """The titles again in another language, or as a program's field names, or remarks on how to fill them in."""
    cells = [cell.strip() for cell, role in zip(row, header.roles, strict=False) if role and cell.strip()]
    if len(cells) < 2:
        return False
    if all(map(_REMARK.match, cells)):
        return True
    is_chinese = bool(has_han("".join(header.titles)))
    if header.layout.header(0, row):
        return is_chinese != bool(has_han("".join(cells)))
    named = {cell.lower() for cell in cells} & {"name", "title", "content", "text", "question", "answer"}
    return is_chinese and bool(named) and all(map(_FIELD_NAME.fullmatch, cells))


def described(row: Sequence[str], columns: Sequence[int]) -> str:
    shown = [f"{letter} {shorten(row[column].strip())}" for column in columns for letter in _LETTERS[column:][:1]]
    return ", ".join(shown[:_COLUMNS_SHOWN]) + ", …" * (len(shown) > _COLUMNS_SHOWN)


def no_header(name: str, rows: Rows, layouts: Sequence[Layout], columns: str) -> ServiceError:
    number, row = max(enumerate(rows[:HEADER_ROWS]), key=lambda each: sum(map(bool, each[1])), default=(0, [""]))
    found = described(row, [column for column, cell in enumerate(row) if cell.strip()])
    wanted = f"has the columns of --columns {columns}" if columns else f"names the columns {examples(layouts)}"
    advice = " Say which is which, as in --columns question=A,answer=B." if ENTRIES in layouts and not columns else ""
    return invalid(f"{name}, row {number + 1}: No row {wanted}. The columns here are {found or 'empty'}.{advice}")


def _choices(columns: str) -> list[tuple[str, str]]:
    choices = []
    for part in filter(str.strip, re.split("[,，]", columns)):
        given, _, name = part.partition("=")
        role = _IGNORE if given.strip() == _IGNORE else ENTRIES.role_of(given)
        if not role or not name.strip():
            raise invalid(
                f"--columns takes pairs such as question=B,answer=Reply, not {shorten(part)}. "
                f"Before each = goes one of {', '.join(ENTRIES.roles)} or {_IGNORE}."
            )
        choices.append((role, name.strip()))
    return choices


def _chosen(rows: Rows, choices: list[tuple[str, str]]) -> Header | None:
    names = [name for _, name in choices]
    titled = [name for name in names if name.upper() not in _LETTERS]
    # "A" is a title only where every name is one.
    for by_title in filter(None, (names, titled)):
        for number, row in enumerate(rows):
            titles = [fold(cell) for cell in row]
            if all(fold(name) in titles for name in by_title):
                found = [titles.index(fold(name)) if name in by_title else _column(name) for name in names]
                return _with_roles(number, row, choices, found)
    if titled:
        return None
    found = [_column(name) for name in names]
    if header := find_header(rows, [ENTRIES]):
        return _with_roles(header.row, header.titles, choices, found)
    for number, row in enumerate(rows):
        cells = [row[column].strip() if column < len(row) else "" for column in found]
        if sum(map(bool, cells)) >= min(2, len(cells)):
            if all(map(_is_like_title, cells)):
                return _with_roles(number, row, choices, found, guessed=True)
            return _with_roles(number - 1, [""] * max(map(len, rows)), choices, found, guessed=True)
    return None


def _column(letter: str) -> int:
    return _LETTERS.index(letter.upper())


def _is_like_title(cell: str) -> bool:
    return len(cell) <= _LONGEST_TITLE and not cell.endswith(tuple(".!?。！？"))


def _with_roles(
    number: int, titles: Sequence[str], choices: list[tuple[str, str]], columns: list[int], guessed: bool = False
) -> Header | None:
    if max(columns) >= len(titles) or len(set(columns)) < len(columns):
        return None
    layout = AZURE if AZURE.header(number, titles) else ENTRIES
    taken = {role for role, _ in choices}
    roles = [None if role in taken else role for role in map(layout.role_of, titles)]
    for (role, _), column in zip(choices, columns, strict=True):
        roles[column] = None if role == _IGNORE else role
    return Header(number, titles, roles, layout, guessed) if ENTRIES.fits(set(roles)) else None
