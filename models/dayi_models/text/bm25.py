"""BM25 over hashed terms."""

from collections.abc import Sequence

import numpy as np

from dayi_models.arrays import Floats, Hashes, joined_ranges

_K1 = 0.9
_B = 0.6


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

    def scores(self, query: Hashes) -> Floats:
        """For each text, as a share of what one of usual length would score with each of the terms once."""
        terms = np.unique(query)
        starts = self._terms.searchsorted(terms)
        counts = self._terms.searchsorted(terms, "right") - starts
        rarity = np.log1p((self._size - counts + 0.5) / (counts + 0.5))
        found = joined_ranges(starts, counts)
        weights = self._weights[found] * np.repeat(rarity / (rarity.sum() or 1), counts)
        return np.bincount(self._texts[found], weights, self._size).astype(np.float32)
