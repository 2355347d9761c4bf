"""Lays windows out as the arrays that each kind of network takes. Every network gives back (windows, 1 + tokens, 2)
logits: a start tag and an end tag for "no answer", and then for each token of the text."""

from collections.abc import Callable, Sequence

import numpy as np
from tokenizers import Tokenizer

from dayi_models.arrays import Ints, padded
from dayi_models.reading.windows import Tokens, Window

Inputs = Callable[[Sequence[Window]], dict[str, Ints]]

CHARACTERS = 1024  # Code points are folded into this many, which keeps Latin letters apart.
_WORD_LENGTH = 16


class TransformerInputs:
    """The question and the text as one sequence, between the tokenizer's own special tokens."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        probe = tokenizer.encode("a", "a")
        first, second = (place for place, sequence in enumerate(probe.sequence_ids) if sequence is not None)
        ids = np.array(probe.ids)
        self._before, self._between, self._after = ids[:first], ids[first + 1 : second], ids[second + 1 :]
        self._text_type = probe.type_ids[second]

    def __call__(self, windows: Sequence[Window]) -> dict[str, Ints]:
        rows = [self._row(window) for window in windows]
        return {name: padded([row[name] for row in rows]) for name in rows[0]}

    def _row(self, window: Window) -> dict[str, Ints]:
        question, text = window
        ids = np.concatenate([self._before, question.ids, self._between, text.ids, self._after])
        first = len(ids) - len(self._after) - len(text)
        asked, read = question.hashes(), text.hashes()
        marks = np.zeros_like(ids)
        marks[len(self._before) :][: len(question)] = np.isin(asked, read)
        marks[first:][: len(text)] = np.isin(read, asked)
        return {
            "ids": ids,
            "mask": np.ones_like(ids),
            "types": (np.arange(len(ids)) >= first) * self._text_type,
            "marks": marks,  # tokens that the question and the text share
            "places": np.r_[0, first : first + len(text)],
        }


def bidaf_inputs(windows: Sequence[Window]) -> dict[str, Ints]:
    return {
        "question_words": padded([window.question.ids for window in windows]),
        "question_letters": padded([_letters(window.question) for window in windows]),
        "text_words": padded([window.text.ids for window in windows]),
        "text_letters": padded([_letters(window.text) for window in windows]),
    }


def _letters(tokens: Tokens) -> Ints:
    points = np.array(tokens.strings(), f"U{_WORD_LENGTH}").view(np.uint32).reshape(-1, _WORD_LENGTH)
    return points.astype(np.int64) % CHARACTERS
