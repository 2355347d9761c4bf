"""Orders a question's candidate sections, and gives each the probability that it answers.

The ranker is a linear score under a softmax, which says which section is the best. Customers also ask what no
section answers, so two calibrators, both logistic regressions, say whether the best is right and whether any is.
`benchmarks/fit_retrieval.py` writes their weights into `weights.json`.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np

from dayi_models.arrays import Floats
from dayi_models.faq.calibration import sigmoid, softmax

Features = dict[str, float]
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Ranker(msgspec.Struct):
    """Weights, by the name of their feature. A feature that a candidate lacks is 0."""

    ranker: dict[str, float]
    best: dict[str, float]  # the calibrator for the best section
    any: dict[str, float]  # and for any of the best three

    def shares(self, candidates: Sequence[Features]) -> Floats:
        return softmax(np.array([_dot(self.ranker, features) for features in candidates], np.float32))

    def confidences(self, features: Features) -> tuple[float, float]:
        return sigmoid(_dot(self.best, features)), sigmoid(_dot(self.any, features))


class Rankers(msgspec.Struct):
    retrieved: Ranker
    reranked: Ranker  # for candidates that the cross-encoder has read


def _dot(weights: Mapping[str, float], features: Features) -> float:
    return sum(weight * features.get(name, 0) for name, weight in weights.items())


RANKERS = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Rankers)
