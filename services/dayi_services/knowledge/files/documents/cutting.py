"""Measures text, and cuts what is too long into even parts."""

import math
import re
from collections.abc import Iterator

from dayi_models.text.normalize import HAN
from dayi_models.text.sentences import sentences

_HAN_RUN = re.compile(f"[{HAN}]+")
_WORD = re.compile(f"[^\\W{HAN}]+(?:['’][a-z]+)?")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_ANYWHERE = re.compile(f"[{HAN}]|[^\\s{HAN}]{{1,40}}")

Span = tuple[int, int]


def size(text: str) -> float:
    """About as many tokens as a model makes of it."""
    words = sum(map(len, _HAN_RUN.findall(text))) + 1.3 * len(_WORD.findall(text))
    return max(words, len(text) / 20)  # Text with no words, such as base64, is not free.


def cut(text: str, longest: float) -> list[Span]:
    """At line ends where it can, then at sentence ends, then anywhere."""
    if size(text) <= longest:
        return [(0, len(text))]
    atoms = list(_atoms(text, longest))
    left = sum(weight for _, weight in atoms)
    spans: list[Span] = []
    filled = target = 0.0
    for (start, end), weight in atoms:
        if spans and filled + weight / 2 <= target and filled + weight <= longest:
            spans[-1] = (spans[-1][0], end)
            filled += weight
        else:
            spans.append((start, end))
            filled, target = weight, left / max(1, math.ceil(left / longest))
        left -= weight
    return spans


def _atoms(text: str, longest: float, offset: int = 0, fineness: int = 0) -> Iterator[tuple[Span, float]]:
    pattern = (_LINE, None, _ANYWHERE)[fineness]
    for start, end in [match.span() for match in pattern.finditer(text)] if pattern else sentences(text):
        weight = size(text[start:end])
        if weight <= longest or pattern is _ANYWHERE:
            yield (offset + start, offset + end), weight
        else:
            yield from _atoms(text[start:end], longest, offset + start, fineness + 1)
