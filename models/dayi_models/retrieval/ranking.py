"""Orders a question's candidate sections, and gives each the probability that it answers.

The ranker is a linear score under a softmax, which says which section is the best. The calibrator is a logistic
regression, which says whether the best one is right, since customers also ask what no section answers.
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
    calibrator: dict[str, float]

    def shares(self, candidates: Sequence[Features]) -> Floats:
        return softmax(np.array([_dot(self.ranker, features) for features in candidates], np.float32))

    def confidence(self, best: Features) -> float:
        return sigmoid(_dot(self.calibrator, best))


class Rankers(msgspec.Struct):
    retrieved: Ranker
    reranked: Ranker  # for candidates that the cross-encoder has read


def _dot(weights: Mapping[str, float], features: Features) -> float:
    return sum(weight * features.get(name, 0) for name, weight in weights.items())


RANKERS = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Rankers)
