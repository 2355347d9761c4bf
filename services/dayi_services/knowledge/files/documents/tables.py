"""Makes each row of a table one line that can be read alone."""

import re
from collections import Counter
from typing import NamedTuple

from dayi_services.knowledge.files.documents import markup
from dayi_services.knowledge.files.documents.blocks import Block, Piece, plain

_FIGURE = re.compile(r"\d")
# These bound what is repeated on every row, which would otherwise grow with the square of the file.
_LONGEST_NAME = 80
_LONGEST_REPEATED = 400
_WIDEST_MERGE = 64
_WIDEST_SHOWN = 64


class Cell(NamedTuple):
    pieces: list[Piece]
    is_header: bool = False  # marked as one, or all bold
    across: int = 1
    down: int = 1
    markdown: str = ""  # Left empty, it is made from the pieces.


Row = dict[int, Cell]  # by the first column of each cell


def table_blocks(cells: list[list[Cell]], pages: list[int] | None = None) -> list[Block]:
    rows = [(row, pages[number] if pages else 0) for number, row in enumerate(_grid(cells)) if _filled(row)]
    width = max((len(row) for row, _ in rows), default=0)
    body = _body_start([row for row, _ in rows], width)
    columns = sorted({column for row, _ in rows for column in row})[:_WIDEST_SHOWN]
    names: dict[int, str] = {}
    blocks, band, has_header = [], "", False
    for number, (row, page) in enumerate(rows):
        if number >= body and _is_band(row, width):
            band = " ".join(plain(_filled(row)[0].pieces).split()).rstrip(":：")
            blocks.append(Block("paragraph", _line(row, {}, "; "), page=page))
            has_header = False
        elif len(row) == 1 < width:  # a caption across the table
            blocks.append(Block("paragraph", _line(row, {}, "; "), page=page))
            band, has_header = "", False
        elif number < body:
            _add_names(names, row)
            blocks.append(Block("columns", _line(row, {}, "\t"), page=page))
        else:
            line = _line(row, names, ": " if width == 2 and not names else "; ")
            shown = markup.table_row(_shown(row.get(column)) for column in columns)
            if not has_header:  # Markdown has no table without one, and no row across a table.
                header = [markup.escaped(names.get(column, "")) for column in columns], ["---"] * len(columns)
                shown, has_header = "\n".join([*map(markup.table_row, header), shown]), True
            blocks.append(Block("row", [Piece(f"{band}; "), *line] if band else line, page=page, markdown=shown))
    return blocks


def _is_band(row: Row, width: int) -> bool:
    """A short row across the table, or a bold one with one cell filled, says what the rows under it are about."""
    first, *others = row.values()
    is_bold = width > 2 and (first.is_header or first.markdown.startswith("**")) and len(_filled(row)) == 1
    return bool(first.pieces) and _can_name(row) and (is_bold if others else width > 1)


def _shown(cell: Cell | None) -> str:
    return cell.markdown or markup.escaped(plain(cell.pieces)) if cell else ""


def _grid(cells: list[list[Cell]]) -> list[Row]:
    """A cell that is merged downwards belongs to each of its rows."""
    rows = []
    above: Row = {}
    for given in cells:
        row, repeated = {}, 0
        for column, (pieces, is_header, across, down, _) in above.items():
            if down > 1:
                repeated += sum(len(piece.text) + 1 for piece in pieces)
                row[column] = Cell(pieces if repeated <= _LONGEST_REPEATED else [], is_header, across, down - 1)
        column = 0
        for cell in given:
            while column in row:
                column += row[column].across
            row[column] = cell._replace(across=min(max(cell.across, 1), _WIDEST_MERGE))
            column += row[column].across
        above = {column: cell for column, cell in row.items() if column < _WIDEST_MERGE}
        rows.append(dict(sorted(row.items())) if any(cell.pieces for cell in given) else {})
    return rows


def _filled(row: Row) -> list[Cell]:
    return [cell for cell in row.values() if cell.pieces]


def _body_start(rows: list[Row], width: int) -> int:
    first = next((number for number, row in enumerate(rows) if len(row) > 1), len(rows))
    body = first
    while body < len(rows) and _is_marked_header(rows[body]):
        body += 1
    if body == len(rows):  # Where every row is bold, that says nothing.
        body = first
    if body == first < len(rows) - 1 and width > 2 and _looks_like_header(rows[first], rows[first + 1 :]):
        body += 1
    return body if any(len(row) > 1 for row in rows[body:]) else 0


def _can_name(row: Row) -> bool:
    return all(len(plain(cell.pieces)) <= _LONGEST_NAME for cell in row.values())


def _is_marked_header(row: Row) -> bool:
    is_lone_key = not any(cell.pieces for column, cell in row.items() if column)
    return _can_name(row) and not is_lone_key and all(cell.is_header for cell in _filled(row))


def _looks_like_header(row: Row, below: list[Row]) -> bool:
    """Words alone, over a column of figures. A wrong name misleads more than a missing one."""
    if not _can_name(row) or any(cell.is_header or _FIGURE.search(plain(cell.pieces)) for cell in row.values()):
        return False
    figures = Counter(column for each in below for column, cell in each.items() if _FIGURE.search(plain(cell.pieces)))
    return max(figures.values(), default=0) > len(below) / 2


def _add_names(names: dict[int, str], row: Row) -> None:
    for first, cell in row.items():
        name = " ".join(plain(cell.pieces).split()).rstrip(":：")
        for column in range(first, first + cell.across):
            if not (upper := names.get(column, "")).endswith(name):
                names[column] = f"{upper[-_LONGEST_NAME:]} {name}".strip()


def _line(row: Row, names: dict[int, str], separator: str) -> list[Piece]:
    line: list[Piece] = []
    for column, cell in row.items():
        if cell.pieces:
            spanned = dict.fromkeys(filter(None, (names.get(column + step) for step in range(cell.across))))
            before = "" if not line else " " if line[-1].text.endswith((":", "：")) else separator
            if before := before + (" / ".join(spanned) + ": " if spanned else ""):
                line.append(Piece(before))
            line += [Piece(text.replace("\n", " "), source) for text, source in cell.pieces]
    return line


def merged(blocks: list[Block]) -> list[Piece]:
    """A cell's paragraphs, lists and inner tables, as one stretch."""
    return [piece for block in blocks if block.pieces for piece in (Piece(" "), *block.pieces)][1:]
