"""Finds a PDF's tables from where its lines stand. PDFs draw a table cell by cell."""

from dayi_services.knowledge.files.documents.pdf_lines import Line

Row = list[list[Line]]  # Each cell is its lines. Prose is a row of one cell of one line.

_TALLEST_CELL = 6  # ems; a jump up by more is to the next column of the page
_WRAPPED = 1.8  # ems between the lines of a cell


def rows(lines: list[Line]) -> list[Row]:
    found: list[Row] = []
    for line in lines:
        row = found[-1] if found else []
        if row and _is_beside(row[-1], line):
            if len(row) == 1:
                _take_wrapped_lines(found, line)
            row.append([line])
        elif len(row) > 1 and _is_under(row[-1][-1], line) and line.left > row[-2][-1].right:
            row[-1].append(line)
        else:
            found.append([[line]])
    return found


def _is_beside(cell: list[Line], line: Line) -> bool:
    rise = (cell[-1].y - line.y) / line.size
    return line.left > max(each.right for each in cell[-_TALLEST_CELL:]) and -_WRAPPED < rise < _TALLEST_CELL


def _is_under(above: Line, line: Line) -> bool:
    return 0 < line.y - above.y < _WRAPPED * line.size and line.left < above.right and above.left < line.right


def _take_wrapped_lines(found: list[Row], second: Line) -> None:
    """A row's first cell looked like prose until its second came. That starts level with it, or at its middle."""
    cell = found[-1][0]
    highest = 2 * second.y - cell[-1].y - second.size / 2
    while len(found) > 1 and len(found[-2]) == 1:
        above = found[-2][0][0]
        if above.y < highest or above.right > second.left or not _is_under(above, cell[0]):
            return
        cell.insert(0, found.pop(-2)[0][0])


def columns_of(row: Row, first: Row) -> list[int] | None:
    """Which column of the table's first row each cell is under, or None when the row belongs to no such table."""
    if len(row) > len(first) or len(first) > 64:
        return None
    found = [min(range(len(first)), key=lambda column: _distance(cell[0], first[column][0])) for cell in row]
    return found if found == sorted(set(found)) else None


def _distance(one: Line, other: Line) -> float:
    """Below zero where they overlap."""
    return max(one.left, other.left) - min(one.right, other.right)
