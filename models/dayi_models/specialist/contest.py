"""Whether a specialist would help: the matcher with it and without, on phrasings that neither has seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.faq.calibration import softmax
from dayi_models.faq.fitting import fit_choice
from dayi_models.faq.index import RICH
from dayi_models.faq.release import Outcome
from dayi_models.specialist.inference import is_close

_LEAST_HELD_OUT = 40
_LEAST_CLOSE_CALLS = 5
_USUAL_WEIGHTS = np.array([0.45, 12], np.float32)
_NOISE = 0.02  # the share of phrasings taken to be misfiled, so that a few such cannot decide it


class Verdict(NamedTuple):
    weights: list[float]
    loss_without: float
    loss_with: float


class Contest:
    def __init__(self, trial: Sequence[Outcome]) -> None:
        self._asked = [one for one in trial if one.expected_id in one.scores]
        self._scores = [np.array(list(one.scores.values()), np.float32) for one in self._asked]
        self._right = [list(one.scores).index(one.expected_id) for one in self._asked]
        self.questions = [one.question for one in self._asked]

    @property
    def can_be_won(self) -> bool:
        close_calls = sum(is_close(scores, RICH) for scores in self._scores)
        return len(self._asked) >= _LEAST_HELD_OUT and close_calls >= _LEAST_CLOSE_CALLS

    def judge(self, vectors: Floats, directions: Mapping[str, Floats]) -> Verdict:
        """`vectors` are the specialist's, for the questions. It competes with the usual weights, not fitted ones."""
        options = [
            np.stack([scores, np.array([directions[id] for id in one.scores]) @ vector], 1)
            for one, scores, vector in zip(self._asked, self._scores, vectors, strict=True)
        ]
        offsets, pull = [0 * scores for scores in self._scores], (0.3 * _USUAL_WEIGHTS) ** -2
        weights = fit_choice(options, offsets, self._right, _USUAL_WEIGHTS, pull, _NOISE)
        return Verdict(
            weights.tolist(), self._loss(self._scores), self._loss([one @ _USUAL_WEIGHTS for one in options])
        )

    def _loss(self, scores: Sequence[Floats]) -> float:
        shares = np.array([softmax(one)[right] for one, right in zip(scores, self._right, strict=True)])
        return float(-np.log(shares + _NOISE).mean())
