"""From the evidence for each candidate to the probability that it is the right answer.

A blend of the evidence ranks the candidates. A logistic curve then says how likely the best one is to be
right, given that customers also ask what no entry answers. `benchmarks/fit_priors.py` fits the constants
in `priors.json` on many bots of every size, so that an owner needs no examples of what to refuse.
"""

import math
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from dayi_models.arrays import Floats
from dayi_models.faq.evidence import CONTRADICTION, Evidence, richness

_SHARED_PHRASING = 0.95
# Past this, log-odds count for a third. A question on a bot's subject that has no entry can look as sure as any.
_CAUTIOUS_FROM = 0.75
_CAUTION = 1 / 3


class Blend(msgspec.Struct):
    """Weights for COLUMNS, at one phrasing an entry and at a hundred."""

    sparse: list[float]
    rich: list[float]

    def at(self, phrasings_per_entry: float) -> Floats:
        rich = richness(phrasings_per_entry)
        return (1 - rich) * np.array(self.sparse, np.float32) + rich * np.array(self.rich, np.float32)


class Prior(msgspec.Struct):
    trained: Blend
    untrained: Blend  # for entries that the classifier has not learnt yet
    curve: list[float]  # weights for Evidence.signs


@cache
def priors() -> dict[str, Prior]:
    """By what reads the question: `english`, `multilingual`, or `words` alone."""
    return msgspec.json.decode(files(__package__).joinpath("priors.json").read_bytes(), type=dict[str, Prior])


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Floats = powers / powers.sum(-1, keepdims=True)
    return shares


def sigmoid(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def cautious(probability: float) -> float:
    """As it is shown. The order of any two stays, and so does whatever is answered at the usual thresholds."""
    if probability <= _CAUTIOUS_FROM:
        return probability
    knee, odds = _CAUTIOUS_FROM / (1 - _CAUTIOUS_FROM), probability / max(1 - probability, 1e-9)
    return 1 - 1 / (1 + knee * math.pow(odds / knee, _CAUTION))


def confidences(evidence: Evidence, scores: Floats, curve: list[float]) -> list[tuple[int, float]]:
    """The candidates' places and their probabilities, best first. What is missing from 1 is "none of these"."""
    shares = softmax(scores)
    tied = evidence.tied_with(int(shares.argmax()), shares)
    order = np.lexsort((-shares, ~tied))
    shares[tied] = shares[tied].mean()
    best = int(order[0])
    log_odds = float(np.dot(curve, evidence.signs(best, float(shares[best]))))
    top = sigmoid(log_odds + CONTRADICTION * evidence.is_ruled_out(best))
    if (tied & evidence.stored).sum() > 1:
        top = _SHARED_PHRASING  # They split the vote, but one of them is right.
    top /= int(tied.sum())
    return list(zip(order.tolist(), share_out(top, shares[order].tolist()), strict=True))


def share_out(top: float, shares: list[float]) -> list[float]:
    """Confidences for candidates in order, given the first one's. They keep the order, and sum to at most 1."""
    scale = min(top / shares[0], (1 - top) / max(1 - shares[0], 1e-9))
    return [top, *(min(top, scale * share) for share in shares[1:])]
