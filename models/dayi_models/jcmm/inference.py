"""Runs the two halves of a saved model."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats, Hashes, Ints
from dayi_models.jcmm.recipe import Recipe
from dayi_models.runtime import open_network
from dayi_models.text.analysis import Text
from dayi_models.text.terms import look_up

VOCABULARY_FILE = "vocabulary.npy"
CLASSIFIER_FILE = "classifier.onnx"
HEAD_FILE = "head.onnx"
PROPOSALS = 5


class Prediction(NamedTuple):
    entries: list[int]  # best first
    log_probabilities: list[float]
    energy: float  # how far the best logits stand above the mean, which is little for an unfamiliar text
    centre: float  # the pooled text's cosine with the best entry as a whole

    @property
    def lead(self) -> float:
        """Of the best entry over the next, in log-odds."""
        return self.log_probabilities[0] - self.log_probabilities[1]


class _Half:
    def __init__(self, recipe: Recipe, folder: Path, network_file: str) -> None:
        self._recipe = recipe
        self._vocabulary: Hashes = np.load(folder / VOCABULARY_FILE)
        self._network = open_network(folder / network_file, batch=512)

    def _bags(self, texts: Iterable[Ints], prefix: str = "") -> dict[str, np.ndarray]:
        ids, weights = self._recipe.bags(list(texts))
        return {f"{prefix}ids": ids, f"{prefix}weights": weights}


class JcmmClassifier(_Half):
    def __init__(self, recipe: Recipe, folder: Path) -> None:
        super().__init__(recipe, folder, CLASSIFIER_FILE)

    def predict(self, questions: Sequence[Text]) -> list[Prediction]:
        # One search for the batch: each lets go of the GIL, which a busy server is slow to get back.
        tokens = [self._recipe.tokens(question) for question in questions]
        ids, ends = look_up(self._vocabulary, np.concatenate(tokens)), accumulate(map(len, tokens), initial=0)
        outputs = self._network.run(self._bags(ids[start:end] for start, end in pairwise(ends)))
        return list(map(Prediction, *(output.tolist() for output in outputs), strict=True))


class JcmmHead(_Half):
    def __init__(self, recipe: Recipe, folder: Path) -> None:
        super().__init__(recipe, folder, HEAD_FILE)
        self._standard_ids = lru_cache(10_000)(self._ids)

    def _ids(self, text: Text) -> Ints:
        return look_up(self._vocabulary, self._recipe.tokens(text))

    def score_each(self, asked: Iterable[tuple[Text, Sequence[Text]]]) -> list[Floats]:
        calls = [
            self._bags([self._ids(question)]) | self._bags(map(self._standard_ids, standards), "standard_")
            for question, standards in asked
        ]
        return [scores for [scores] in self._network.run_all(calls)]
