"""The encoder's word pieces and their embeddings, which a bot's RCNN reads in place of word2vec's."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from dayi_models.arrays import Floats, Ints
from dayi_models.encoder.catalog import cache_folder
from dayi_models.encoder.encoder import EMBEDDINGS_FILE
from dayi_models.rcnn.preprocessing import LONGEST, words_of


class Pieces:
    """Pieces cope with misspelt words, and the network learns what stop words matter, so both steps are left out."""

    def __init__(self, encoder: str, tokenizer: Tokenizer) -> None:
        self._table = np.load(cache_folder(encoder) / EMBEDDINGS_FILE, mmap_mode="r").view(np.ndarray)
        self._tokenizer = tokenizer
        self._space = tokenizer.token_to_id("▁")  # SentencePiece puts it before most Chinese characters.
        self._of_word = lru_cache(maxsize=100_000)(self._split)

    def of(self, folded: str) -> Ints:
        return self.of_words(words_of(folded))

    def of_words(self, words: Sequence[str]) -> Ints:
        """Never empty."""
        return np.array([piece for word in words for piece in self._of_word(word)][:LONGEST] or [0], np.int64)

    def embed(self, pieces: Ints) -> Floats:
        rows: Floats = self._table[pieces].astype(np.float32)
        return rows

    def _split(self, word: str) -> list[int]:
        return [piece for piece in self._tokenizer.encode(word, add_special_tokens=False).ids if piece != self._space]
