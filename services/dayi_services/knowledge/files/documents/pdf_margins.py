"""Leaves out a PDF's running headers, footers and page numbers."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from dayi_services.knowledge.files.documents.pdf_lines import LARGER, Line

_PAGE_NUMBER = re.compile(
    r"[-–— ]{0,2}(?:page |第 ?)?(\d{1,4}|[ivx]{1,5})(?: ?页)?(?: ?(?:/|of|[，,/]? ?共) ?\d{1,4}(?: ?页)?)?[-–— ]{0,2}",
    re.IGNORECASE,
)
_NUMBER_AT_END = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")
_REPEATS = 3
_CLEARANCE = 1.7  # ems


def without_margins(pages: list[list[Line]], body_size: float) -> list[list[Line]]:
    few = min(_REPEATS, max(2, len(pages)))
    many = max(few, len(pages) / 3)
    dropped: set[int] = set()
    titles: dict[str, Line] = {}  # A large header is a heading where it first appears.
    for _ in range(2):  # A footer may have two rows.
        remaining = [[line for line in lines if id(line) not in dropped] for lines in pages]
        edges = [edge for lines in remaining if lines for edge in _edges(lines, body_size)]
        seen = Counter(sign for edge, _ in edges for sign in _signs(edge, body_size))
        for edge, is_clear in edges:
            # A chapter's name runs over few pages, but so may a coincidence in a long table.
            enough = few if is_clear and len(edge) <= 2 and edge[0].size <= body_size * LARGER else many
            if (is_clear and _has_page_number(edge)) or any(seen[sign] >= enough for sign in _signs(edge, body_size)):
                dropped.update(map(id, edge))
                if edge[0].size > body_size * LARGER and not _has_page_number(edge):
                    titles.setdefault(edge[0].text, edge[0])
    dropped -= set(map(id, titles.values()))
    kept = [[line for line in lines if id(line) not in dropped] for lines in pages]
    return kept if any(kept) else pages


def _edges(lines: list[Line], body_size: float) -> Iterator[tuple[list[Line], bool]]:
    """The top and bottom rows that could be running, and whether each stands clear of all the rest."""
    for y in {min(line.y for line in lines), max(line.y for line in lines)}:
        edge = [line for line in lines if abs(line.y - y) < body_size / 2]
        inwards = sorted(distance for line in lines if (distance := abs(line.y - y)) >= body_size / 2)
        steps = [far - near for near, far in pairwise([0, *inwards]) if far - near >= body_size / 2]
        is_clear = [step > body_size * _CLEARANCE for step in [*steps, math.inf][:2]]
        if edge and any(is_clear) and all(line.in_margin for line in edge):
            yield edge, is_clear[0]


def _signs(edge: list[Line], body_size: float) -> set[tuple[int, str | int]]:
    """What a running row shares with those of other pages: its words, or a number that keeps step with the page."""
    height, page = round(edge[0].y / 4), edge[0].page
    plain = [line for line in edge if not line.bold and line.size <= body_size]  # not a heading such as "Step 2"
    numbers = [number for line in plain for number in _NUMBER_AT_END.findall(line.text)]
    numbers += [match[1] for line in edge if (match := _PAGE_NUMBER.fullmatch(line.text)) and match[1].isdecimal()]
    return {(height, " ".join(line.text for line in edge)), *((height, int(number) - page) for number in numbers)}


def _has_page_number(edge: list[Line]) -> bool:
    for line in edge:
        match = _PAGE_NUMBER.fullmatch(line.text)
        could_be_cell = len(edge) > 1 and line.text.isalnum() and line.text.isascii()
        if match and not could_be_cell and (match[1] == str(line.page) or match[1].isalpha()):
            return True
    return False
