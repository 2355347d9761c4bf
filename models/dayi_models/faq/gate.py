"""Decides when the classifier may answer alone. It learns to predict what the matcher would have said."""

import math
import operator

import msgspec

from dayi_models.faq.calibration import sigmoid
from dayi_models.faq.content import Entry
from dayi_models.jcmm.inference import Prediction
from dayi_models.text.analysis import Text


class Gate(msgspec.Struct):
    curve: list[float]  # weights for `signs`
    # The matcher is skipped only with at least both of these.
    least_lead: float
    least_confidence: float

    def confidence(self, signs: list[float]) -> float:
        return sigmoid(sum(map(operator.mul, self.curve, signs, strict=True)))


def signs(question: Text, prediction: Prediction, best: Entry) -> list[float]:
    coverage = best.profile.coverage(question)
    return [
        1.0,
        prediction.log_probabilities[0],
        math.log1p(prediction.lead),
        math.log1p(prediction.energy),
        prediction.centre,
        coverage,
        float(coverage == 1),
        math.log1p((1 - coverage) * len(question.content)),
        1 / len(question.words),
    ]


def may_answer(question: Text, best: Entry) -> bool:
    """The checks that no score overrules."""
    return best.profile.coverage(question) >= 0.5 and best.profile.agreement(question) >= 0
