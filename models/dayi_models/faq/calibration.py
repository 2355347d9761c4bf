"""From the evidence for each candidate to the probability that it is the right answer.

A blend of the evidence ranks the candidates. A logistic curve then says how likely the best one is to be
right, given that customers also ask what no entry answers. `benchmarks/fit_priors.py` fits the constants
in `priors.json` on many bots of every size, so that an owner needs no examples of what to refuse.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import msgspec
import numpy as np

from dayi_models.arrays import Floats, Ints, Mask
from dayi_models.faq.index import RICH
from dayi_models.text.analysis import Text

COLUMNS = ("meaning", "wording", "vote", "centre", "agreement", "coverage", "recall", "classifier", "head")
# In log-odds. It is set, not fitted: public sets have few opposites and codes, and real FAQs have many.
_CONTRADICTION = -5.0
# Encoders barely tell opposites apart, so a rival with this much of the best one's share is as likely.
_OPPOSITE_RIVAL = 0.15
_CHANCE_WORDING = 0.2
_SHARED_PHRASING = 0.95


@dataclass(frozen=True)
class Evidence:
    entries: Ints  # (candidates,)
    columns: Floats  # (candidates, COLUMNS)
    contradicted: Mask  # (candidates,): the question asks the opposite, or names another number
    leanings: list[set[tuple[int, int]]]  # (candidates,): see Profile.leanings
    sizes: Ints  # (candidates,): their numbers of phrasings
    chinese: list[bool]  # (candidates,): it or the question is, and the encoder finds all short Chinese alike
    question: Text
    rivals: int  # how many entries the bot has
    by_meaning: bool

    def scores(self, blend: Floats) -> Floats:
        return self.columns @ blend + self.penalties

    @cached_property
    def penalties(self) -> Floats:
        """For ranking. An entry with many phrasings shows for itself what it covers."""
        return np.array([_CONTRADICTION * (1 - richness(size)) for size in self.sizes], np.float32) * self.contradicted

    @property
    def stored(self) -> Mask:
        """Which candidates have the question as a phrasing."""
        return self.column("wording") > 0.999

    def column(self, name: str) -> Floats:
        return self.columns[:, COLUMNS.index(name)]

    def is_ruled_out(self, best: int) -> bool:
        return bool(self.contradicted[best]) or self._is_baseless()

    def _is_baseless(self) -> bool:
        """No candidate has any of the question's words, and the encoder can only be guessing."""
        if self.column("coverage").any() or self.column("wording").max() > _CHANCE_WORDING:
            return False
        return not self.by_meaning or self.question.is_empty_talk

    def tied_with(self, best: int, shares: Floats) -> Mask:
        """The best candidate, and any that the question might as well mean.

        That is its opposite, as "auto-renewal" might mean on or off, or an entry that matches by the same phrasing.
        """
        reverse = {(axis, -way) for axis, way in self.leanings[best]}
        coverage = self.column("coverage")
        same_topic = (coverage >= coverage[best]) & (coverage > 0) & (self.sizes < RICH)
        plausible = same_topic | (shares >= _OPPOSITE_RIVAL * shares[best])
        tied: Mask = plausible & ~self.contradicted & [bool(reverse & leanings) for leanings in self.leanings]
        meaning = self.column("meaning")
        same_nearest = (abs(meaning - meaning[best]) < 1e-6) & (meaning > 0) & (self.sizes < RICH) & ~self.contradicted
        tied |= same_nearest | (self.stored & self.stored[best])
        tied[best] = True
        return tied

    def signs(self, best: int, share: float) -> list[float]:
        """What tells whether the best candidate is right. `share` is its probability among the candidates."""
        meaning, wording, vote, centre, agreement, coverage, recall, *_ = self.columns[best].tolist()
        rich, chinese = richness(self.sizes[best]), self.chinese[best]
        substituted = 0 < coverage < 1 and 0 < recall < 1  # as "buy a card" is for "lost my card"
        varying = [1.0, meaning, wording, vote, centre, coverage, recall, math.log(share), substituted, chinese]
        fixed = [agreement, coverage == 0, coverage == 0 and chinese, 1 / len(self.question.words), 1 / self.rivals]
        # Without these, near misses would flatten the curve, and nonsense would never fall far enough.
        remote = [min(meaning, 0.4), min(wording, 0.1)]
        return [*varying, *(sign * rich for sign in varying), *fixed, *remote]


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


def richness(phrasings: float) -> float:
    return min(1.0, math.log(phrasings, 100))


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Floats = powers / powers.sum(-1, keepdims=True)
    return shares


def sigmoid(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


def confidences(evidence: Evidence, scores: Floats, curve: list[float]) -> list[tuple[int, float]]:
    """The candidates' places and their probabilities, best first. What is missing from 1 is "none of these"."""
    shares = softmax(scores)
    tied = evidence.tied_with(int(shares.argmax()), shares)
    order = np.lexsort((-shares, ~tied))
    shares[tied] = shares[tied].mean()
    best = int(order[0])
    log_odds = float(np.dot(curve, evidence.signs(best, float(shares[best]))))
    top = sigmoid(log_odds + _CONTRADICTION * evidence.is_ruled_out(best))
    if (tied & evidence.stored).sum() > 1:
        top = _SHARED_PHRASING  # They split the vote, but one of them is right.
    top /= int(tied.sum())
    return list(zip(order.tolist(), share_out(top, shares[order].tolist()), strict=True))


def share_out(top: float, shares: list[float]) -> list[float]:
    """Confidences for candidates in order, given the first one's. They keep the order, and sum to at most 1."""
    scale = min(top / shares[0], (1 - top) / max(1 - shares[0], 1e-9))
    return [top, *(min(top, scale * share) for share in shares[1:])]
