"""Finds threads by the words of their bodies, where people often ask what their title only hints at."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from dayi_models.arrays import Hashes, Mask
from dayi_models.retrieval.terms import search_terms
from dayi_models.strings import Strings
from dayi_models.text.bm25 import Bm25
from dayi_models.text.normalize import fold

_NAME = "bodies"
_FOUND = 3
_LEAST_SCORE = 0.3


class Bodies(NamedTuple):
    """BM25 needs no encoder, so a large archive takes little longer to index."""

    texts: Sequence[str] | Strings
    bm25: Bm25

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        nothing = np.zeros(0, np.uint32)
        return cls(texts, Bm25([search_terms(fold(text)) if text else nothing for text in texts]))

    @classmethod
    def save(cls, texts: Sequence[str], folder: Path) -> None:
        Strings.save(texts, folder, _NAME)
        cls.of(texts).bm25.save(folder, _NAME)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(texts := Strings(folder, _NAME), Bm25.load(folder, _NAME, len(texts)))

    def search(self, terms: Hashes, allowed: Mask | None) -> list[int]:
        """The places of the best few."""
        scores = self.bm25.scores(terms)
        places = np.flatnonzero(scores >= _LEAST_SCORE)
        places = places if allowed is None else places[allowed[places]]
        best: list[int] = places[np.argsort(-scores[places], kind="stable")[:_FOUND]].tolist()
        return best
