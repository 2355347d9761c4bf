"""Picks the row of a table that a question names, and the cell that it asks for."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from more_itertools import map_reduce

from dayi_models.text.analysis import Text
from dayi_services.reader.passages import Passage


class Row(NamedTuple):
    passage: Passage
    start: int  # in the passage's text
    end: int
    named: int  # how many of its cells the question gives. The band above it counts as one.
    asked: tuple[int, int] | None  # the cell whose column the question names


def named_row(passages: Sequence[Passage], question: Text) -> Row | None:
    """The one with the most cells in the question, if it has two, or has one and a column is asked for."""
    rows = [row for passage in passages for row in _rows(passage, question)]
    most = max((row.named for row in rows), default=0)
    best = [row for row in rows if row.named == most]
    return best[0] if len(best) == 1 and (most > 1 or (most and best[0].asked)) else None


def _rows(passage: Passage, question: Text) -> Iterator[Row]:
    own = passage.own()
    for (start, end), cells in map_reduce(passage.cells(), _line_of).items():
        named = sum(question.mentions(cell.rpartition(": ")[2]) for cell in passage.text[start:end].split("; "))
        # A column whose value the question gives, as in "which weighs 4 kg", is not the one that it asks for.
        asked = [cell.span(2) for cell in cells if question.mentions(cell[1]) and not question.mentions(cell[2])]
        asked = [(first, last) for first, last in asked if own[first] and own[last - 1]]  # A merged cell is repeated.
        yield Row(passage, start, end, named, asked[0] if len(asked) == 1 else None)


def _line_of(cell: re.Match[str]) -> tuple[int, int]:
    end = cell.string.find("\n", cell.end())
    return cell.string.rfind("\n", 0, cell.start()) + 1, len(cell.string) if end < 0 else end
