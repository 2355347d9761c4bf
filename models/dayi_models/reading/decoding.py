"""The tag decoder's last step: from start and end logits to spans that do not overlap."""

import re
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dayi_models.arrays import Floats, Mask
from dayi_models.reading.windows import Tokens

_LONGEST = 64  # tokens
_CONSIDERED = 40
_inside_word = re.compile(r"[0-9A-Za-zÀ-ɏ]{2}").match


class Span(NamedTuple):
    start: int  # in characters
    end: int
    tag: float  # the mean of its start and end logits
    odds: float  # the log-odds of it and the spans that overlap it, against all others and "no answer"


def decode(logits: Floats, text: Tokens, most: int, allowed: Mask | None = None) -> list[Span]:
    """Best first. `allowed` says which tokens may be in an answer."""
    scores = _span_scores(logits[1:].astype(np.float64), text, allowed).ravel()
    best = np.argpartition(-scores, _CONSIDERED)[:_CONSIDERED]
    best = best[np.isfinite(scores[best])]
    first, scores = best // _LONGEST, scores[best]
    last = first + best % _LONGEST
    shared = np.maximum(0, np.minimum.outer(last, last) - np.maximum.outer(first, first) + 1)
    agreement = 2 * shared / np.add.outer(last - first + 1, last - first + 1)

    spans: list[Span] = []
    free = np.ones(len(best), np.bool_)
    while free.any() and len(spans) < most:
        # The span that agrees most with the likely ones is a safer quote than the single likeliest.
        chosen = np.where(free, agreement @ (np.exp(scores - scores[free].max()) * free), -1).argmax()
        group = free & (shared[chosen] > 0)
        odds = np.logaddexp.reduce(scores[group]) - np.logaddexp.reduce([*scores[~group], logits[0].sum()])
        start, end = text.offsets[first[chosen], 0], text.offsets[last[chosen], 1]
        spans.append(Span(int(start), int(end), float(scores[group].max() / 2), float(odds)))
        free &= ~group
    return spans


def _span_scores(logits: np.ndarray, text: Tokens, allowed: Mask | None) -> np.ndarray:
    """(tokens, _LONGEST): by first token and length. No span cuts a word or a number in two."""
    cuts = [
        [place > 0 and bool(_inside_word(text.source, place - 1)) for place in pair] for pair in text.offsets.tolist()
    ]
    starts, ends = np.where(cuts, -np.inf, logits).T
    scores: np.ndarray = starts[:, None] + sliding_window_view(np.r_[ends, [-np.inf] * (_LONGEST - 1)], _LONGEST)
    if allowed is not None:
        barred = sliding_window_view(np.r_[~allowed, [True] * (_LONGEST - 1)], _LONGEST)
        scores[np.logical_or.accumulate(barred, axis=1)] = -np.inf
    return scores
