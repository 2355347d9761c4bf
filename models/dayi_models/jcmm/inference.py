"""Runs the two halves of a saved model."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats, Hashes
from dayi_models.jcmm.recipe import Recipe
from dayi_models.runtime import Network, OnnxNetwork
from dayi_models.text.analysis import Text

VOCABULARY_FILE = "vocabulary.npy"
CLASSIFIER_FILE = "classifier.onnx"
HEAD_FILE = "head.onnx"
PROPOSALS = 5


class Prediction(NamedTuple):
    entries: list[int]  # best first
    log_probabilities: list[float]
    energy: float  # how far the best logits stand above the mean, which is little for an unfamiliar text


class _Half:
    def __init__(self, recipe: Recipe, folder: Path, network_file: str) -> None:
        self._recipe = recipe
        self._vocabulary: Hashes = np.load(folder / VOCABULARY_FILE)
        self._network: Network = OnnxNetwork(folder / network_file)

    def _bags(self, texts: Sequence[Text], prefix: str = "") -> dict[str, np.ndarray]:
        ids, weights = self._recipe.bags(self._vocabulary, [self._recipe.tokens(text) for text in texts])
        return {f"{prefix}ids": ids, f"{prefix}weights": weights}


class JcmmClassifier(_Half):
    def __init__(self, recipe: Recipe, folder: Path) -> None:
        super().__init__(recipe, folder, CLASSIFIER_FILE)

    def predict(self, questions: Sequence[Text]) -> list[Prediction]:
        entries, log_probabilities, energy = self._network.run(self._bags(questions))
        return list(map(Prediction, entries.tolist(), log_probabilities.tolist(), energy[:, 0].tolist()))


class JcmmHead(_Half):
    def __init__(self, recipe: Recipe, folder: Path) -> None:
        super().__init__(recipe, folder, HEAD_FILE)

    def score(self, question: Text, standards: Sequence[Text]) -> Floats:
        return self._network.run(self._bags([question]) | self._bags(standards, "standard_"))[0]
