"""Cuts a text of any length into overlapping windows of tokens that remember their places."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from dayi_models.arrays import Hashes, Ints
from dayi_models.text.normalize import fold_in_place
from dayi_models.text.terms import hash_words

_QUESTION_TOKENS = 64
TEXT_TOKENS = 320
# No less than the longest answer, so that every answer is whole in some window, with some of its sentence.
_OVERLAP = 96


@dataclass(frozen=True)
class Tokens:
    source: str  # as long as the user's text, character for character
    ids: Ints
    offsets: Ints  # (tokens, 2)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, part: slice) -> Tokens:
        return Tokens(self.source, self.ids[part], self.offsets[part])

    def strings(self) -> list[str]:
        return [self.source[start:end] for start, end in self.offsets.tolist()]

    def hashes(self) -> Hashes:
        """Equal for tokens that differ only in case."""
        return np.array(hash_words([string.lower() for string in self.strings()]), np.uint32)


class Window(NamedTuple):
    question: Tokens
    text: Tokens


def cut(tokenizer: Tokenizer, question: str, text: str) -> list[Window]:
    """Empty when either has nothing to read."""
    asked = tokenize(tokenizer, question.lower() if question.isupper() else question)[:_QUESTION_TOKENS]
    tokens = tokenize(tokenizer, text)
    if not asked or not tokens:
        return []
    # Windows are equally long, so that the last is no scrap and no token is read more often than it must be.
    count = max(1, math.ceil((len(tokens) - _OVERLAP) / (TEXT_TOKENS - _OVERLAP)))
    step = max(1, math.ceil((len(tokens) - _OVERLAP) / count))
    return [Window(asked, tokens[start : start + step + _OVERLAP]) for start in range(0, count * step, step)]


def tokenize(tokenizer: Tokenizer, text: str) -> Tokens:
    source = fold_in_place(text)
    encoding = tokenizer.encode(source, add_special_tokens=False)
    return Tokens(source, np.array(encoding.ids, np.int64), np.array(encoding.offsets, np.int64).reshape(-1, 2))
