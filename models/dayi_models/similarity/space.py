"""Gives every question a vector: its encoder's, or else one made from its words."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.encoder.catalog import can_read
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.rcnn.pieces import Pieces
from dayi_models.text.analysis import Text
from dayi_models.text.terms import hash_words

VECTORS_FILE = "vectors.npy"  # an archive's, as float16

_WORDS_WIDTH = 384
_CHUNK = 1_024

Encode = Callable[[Sequence[str]], Floats]


class Space:
    def __init__(self, vectorizer: Vectorizer) -> None:
        self.name, self.family, self.rescaled = vectorizer.name, vectorizer.family, vectorizer.rescaled
        self._encoder = vectorizer.encoder
        self.width = self._encoder.width if self._encoder else _WORDS_WIDTH
        self.vector = lru_cache(maxsize=10_000)(self._vector)

    @cached_property
    def pieces(self) -> Pieces:
        assert self._encoder
        return Pieces(self.name, self._encoder.tokenizer)

    def reads(self, folded: str) -> bool:
        return bool(self._encoder) and can_read(self.name, folded)

    def of_words(self, text: Text) -> Floats:
        """Each word adds to or takes from two places, so the cosine is near the share of words in common."""
        hashes = np.array(hash_words(list(text.content) or text.words or [text.folded]))
        halves = np.r_[hashes & 0xFFFF, hashes >> 16]
        vector = np.bincount((halves >> 1) % self.width, (halves & 1) - 0.5, self.width).astype(np.float32)
        return vector / (np.linalg.norm(vector) or np.float32(1))

    def vectors(
        self, folded: Sequence[str], report: Callable[[float], None] = lambda _: None, encode: Encode | None = None
    ) -> Floats:
        """In batches, on every core. `encode` stands in for the encoder."""

        def chunk(start: int) -> Floats:
            texts = folded[start : start + _CHUNK]
            vectors = np.zeros((len(texts), self.width), np.float32)
            is_read = np.array([self.reads(text) for text in texts])
            if self._encoder and is_read.any():
                vectors[is_read] = (encode or self._encoder.encode_all)(list(compress(texts, is_read)))
            for place in np.flatnonzero(~is_read).tolist():
                vectors[place] = self.of_words(Text(texts[place]))
            return vectors

        found, starts = np.zeros((len(folded), self.width), np.float32), range(0, len(folded), _CHUNK)
        with ThreadPoolExecutor(os.process_cpu_count()) as pool:
            for start, vectors in zip(starts, pool.map(chunk, starts), strict=True):
                found[start : start + _CHUNK] = vectors
                report((start + len(vectors)) / len(folded))
        return found

    def _vector(self, folded: str) -> Floats:
        return self._encoder.encode(folded) if self._encoder and self.reads(folded) else self.of_words(Text(folded))
