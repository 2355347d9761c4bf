"""BM25 over hashed terms."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np

from dayi_models.arrays import Floats, Hashes, Ints, joined_ranges

_K1 = 0.9
_B = 0.6
_PARTS = "terms", "texts", "weights"


class Bm25:
    def __init__(self, texts: Sequence[Hashes]) -> None:
        """Each text is its terms, repeats included."""
        self._size = len(texts)
        lengths = np.array([len(terms) for terms in texts], np.int64)
        owners = np.repeat(np.arange(self._size, dtype=np.uint64), lengths)
        pairs = np.concatenate([*texts, []], dtype=np.uint64, casting="unsafe") << 32 | owners
        pairs, counts = np.unique(pairs, return_counts=True)
        self._terms, self._texts = (pairs >> 32).astype(np.uint32), pairs.astype(np.uint32)
        relative = lengths[self._texts] * self._size / max(1, int(lengths.sum()))
        self._weights = (counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * relative))).astype(np.float32)

    def save(self, folder: Path, name: str) -> None:
        for part, array in zip(_PARTS, (self._terms, self._texts, self._weights), strict=True):
            np.save(folder / f"{name}-{part}.npy", array)

    @classmethod
    def load(cls, folder: Path, name: str, size: int) -> Self:
        """Its arrays stay on disk. `size` is how many texts it had."""
        loaded = cls([])
        arrays = (np.load(folder / f"{name}-{part}.npy", mmap_mode="r").view(np.ndarray) for part in _PARTS)
        loaded._size, (loaded._terms, loaded._texts, loaded._weights) = size, arrays
        return loaded

    def scores(self, query: Hashes) -> Floats:
        """For each text, as a share of what one of usual length would score with each of the terms once."""
        found, shares = self._postings(query)
        return np.bincount(self._texts[found], self._weights[found] * shares, self._size).astype(np.float32)

    def coverage(self, query: Hashes) -> Floats:
        """The share of the query's terms that each text has. Rare terms count for more."""
        found, shares = self._postings(query)
        return np.bincount(self._texts[found], shares, self._size).astype(np.float32)

    def _postings(self, query: Hashes) -> tuple[Ints, Floats]:
        terms = np.unique(query)
        starts = self._terms.searchsorted(terms)
        counts = self._terms.searchsorted(terms, "right") - starts
        rarity = np.log1p((self._size - counts + 0.5) / (counts + 0.5))
        return joined_ranges(starts, counts), np.repeat(rarity / (rarity.sum() or 1), counts)
