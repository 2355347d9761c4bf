"""The forms of the model, and the tokens that each reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dayi_models.arrays import Floats, Hashes, Ints
from dayi_models.text.analysis import Text
from dayi_models.text.terms import hash_words

_MAX_WORDS = 64


@dataclass(frozen=True)
class Recipe:
    # As published: words or characters, averaged, and nothing pretrained. Otherwise the model reads all
    # terms, pools by the square root of their count, and also learns to imitate the encoder's vectors.
    published: bool = False
    co_attention: bool = False
    beta: float = 0.4  # the classification loss's share; the matching loss has the rest
    candidates: int = 3  # the paper's n
    width: int = 128
    epochs: int = 15

    def tokens(self, text: Text) -> Hashes:
        return np.array(hash_words(text.words[:_MAX_WORDS]), np.uint32) if self.published else text.terms

    def weight(self, tokens: int) -> float:
        return float(max(tokens, 1) ** (-1 if self.published else -0.5))

    def bags(self, texts: Sequence[Ints]) -> tuple[Ints, Floats]:
        """Each text's token ids, to ids and pooling weights, each (texts, longest). Padding has the weight 0."""
        shape = len(texts), max(1, *map(len, texts))
        ids, weights = np.zeros(shape, np.int64), np.zeros(shape, np.float32)
        for row, tokens in enumerate(texts):
            ids[row, : len(tokens)] = tokens
            weights[row, : len(tokens)] = self.weight(len(tokens))
        return ids, weights


RECIPES = {"blend": Recipe(), "jcmm": Recipe(published=True), "jcmmc": Recipe(published=True, co_attention=True)}
