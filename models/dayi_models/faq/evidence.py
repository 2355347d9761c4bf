"""What the matcher knows of a question's candidates, and the rules that rule one out or call a tie."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dayi_models.arrays import Floats, Ints, Mask
from dayi_models.faq.index import RICH
from dayi_models.text.analysis import Text

COLUMNS = ("meaning", "wording", "vote", "centre", "agreement", "coverage", "recall", "classifier", "head")
# In log-odds. It is set, not fitted: public sets have few opposites and codes, and real FAQs have many.
CONTRADICTION = -5.0
# Encoders barely tell opposites apart, so a rival with this much of the best one's share is as likely.
_OPPOSITE_RIVAL = 0.15
_CHANCE_WORDING = 0.2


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
        scores: Floats = self.columns @ blend + self.penalties
        return scores

    @cached_property
    def penalties(self) -> Floats:
        """For ranking. An entry with many phrasings shows for itself what it covers."""
        return np.array([CONTRADICTION * (1 - richness(size)) for size in self.sizes], np.float32) * self.contradicted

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


def richness(phrasings: float) -> float:
    return min(1.0, math.log(phrasings, 100))
