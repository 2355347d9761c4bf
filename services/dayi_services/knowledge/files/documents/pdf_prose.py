"""Joins a PDF's lines into paragraphs."""

import re
from collections import Counter
from itertools import pairwise

from dayi_services.knowledge.files.documents.blocks import UNSPACED
from dayi_services.knowledge.files.documents.cues import LABEL, MARKER, STOPS, columns, first_word
from dayi_services.knowledge.files.documents.pages import PAGE_TURN
from dayi_services.knowledge.files.documents.pdf_lines import LARGER, LINE_END_HYPHEN, Line

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
_BROKEN_WORD = re.compile(r"(?<![A-Za-z])([A-Za-z]*+)\x02(\f*)([A-Za-z]*)")
_NARROWEST = 12  # ems; nobody wraps prose narrower


class Prose:
    """What the whole document shows about how its text is set."""

    def __init__(self, pages: list[list[Line]], body_size: float) -> None:
        self.body_size = body_size
        steps = Counter(
            round((below.y - above.y) / above.size, 1)
            for lines in pages
            for above, below in pairwise(lines)
            if _is_wide(above) and not above.text.endswith(STOPS) and 0.8 < (below.y - above.y) / above.size < 3.2
        )
        self.leading = steps.most_common(1)[0][0] if steps else 1.2
        self.margins = {lines[0].page: _margins(lines) for lines in pages if lines}
        text = "\n".join(line.text for lines in pages for line in lines).replace(LINE_END_HYPHEN + "\n", "\x02")
        self.words = set(_WORD.findall(_BROKEN_WORD.sub(" ", text).lower()))

    def continues(self, above: Line, line: Line) -> bool:
        if abs(above.size - line.size) > 0.15 * line.size or line.page > above.page + 1:
            return False
        if above.text.endswith(LINE_END_HYPHEN):
            return True
        is_large = min(above.size, line.size) > self.body_size * LARGER
        if line.page != above.page or line.y < above.y:  # to the next page or column
            if above.text.endswith(STOPS) or is_large or above.bold != line.bold:
                return False
        elif line.y - above.y > line.size * (max(self.leading, 1.2 if above.text.endswith(STOPS) else 1.6) + 0.25):
            return False
        if MARKER.match(line.text) or (LABEL.match(line.text) and LABEL.match(above.text)):
            return False
        if is_large:
            return above.size == line.size
        if above.text.endswith(STOPS) and line.left > above.left + line.size and not MARKER.match(above.text):
            return False  # an indented first line
        return _is_wide(above) and self._is_full(above, line)

    def _is_full(self, above: Line, line: Line) -> bool:
        """Whether the next line's first word had no room."""
        word = (line.right - line.left) * columns(first_word(line.text)) / columns(line.text)
        margin = next(margin for margin in self.margins[above.page] if margin >= above.right - above.size)
        slack = 2 * above.size
        if not above.text.endswith(STOPS) and line.text[0].islower():
            slack = (margin - above.left) * 0.4
        return above.right + word + slack > margin

    def text(self, lines: list[Line]) -> str:
        parts = [lines[0].text]
        for above, line in pairwise(lines):
            last = above.text[-1]
            unspaced = last == LINE_END_HYPHEN or UNSPACED.search(last + line.text[0]) or _breaks_a_word(above.text)
            parts += ["" if unspaced else " ", PAGE_TURN * (line.page - above.page), line.text]
        text = "".join(parts)
        return _BROKEN_WORD.sub(self._mended, text).replace(LINE_END_HYPHEN, "-") if LINE_END_HYPHEN in text else text

    def _mended(self, broken: re.Match[str]) -> str:
        """Keeps the hyphen of "non-refundable", and drops that of "re-fund"."""
        head, turn, tail = broken.groups()
        first, second = head.lower(), tail.lower()
        is_compound = not (head and tail[:1].islower()) or f"{first}-{second}" in self.words or first in ("non", "self")
        is_compound = is_compound or (len(first) > 2 and first in self.words and second in self.words)
        return head + ("-" if is_compound and not (tail and first + second in self.words) else "") + turn + tail


def _breaks_a_word(text: str) -> bool:
    """Long addresses and paths wrap after a slash."""
    return text[-1] in "-‐/" and text[-2:-1].isalnum()


def _is_wide(line: Line) -> bool:
    return line.right - line.left > _NARROWEST * line.size


def _margins(lines: list[Line]) -> list[float]:
    """Where the page's text ends on the right, after where a column or a narrower block does."""
    ends = Counter(round(line.right / 6) * 6.0 for line in lines if _is_wide(line))
    widest = max(line.right for line in lines)
    return [*sorted(end for end, count in ends.items() if count >= max(4, len(lines) / 8)), widest]
