"""Finds the stored phrasings nearest to a question, by meaning and by wording, and lets them vote."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats, Hashes, Ints, Mask, joined_ranges
from dayi_models.centres import Centres
from dayi_models.faq.wording import Wording

RICH = 8  # phrasings, so that an entry is still itself without one of them
_VOTERS = 48
_SHARPNESS = 2.0
# Only the likeliest entries' phrasings are compared by meaning: enough entries to hold this many, within bounds.
_SHORTLIST_PHRASINGS = 600
_SHORTLIST_ENTRIES = 5, 64


class Kernel(NamedTuple):
    """How phrasings vote. `tuning.py` chooses one for each bot."""

    wording_share: float = 0.25  # of closeness; meaning has the rest
    ridge: float = 0.1  # how little one phrasing is trusted
    gain: float = 1.0  # brings the votes to the default's scale, for which the priors are fitted

    def mix(self, meaning: Floats, wording: Floats) -> Floats:
        return (1 - self.wording_share) * meaning + self.wording_share * wording


class Phrasing(NamedTuple):
    terms: Hashes
    vector: Floats | None  # None when the encoder has not read it


class Nearness(NamedTuple):
    """How near a question is to each of the likeliest entries."""

    entries: Ints  # in ascending order
    meaning: Floats  # the encoder's cosine with the entry's nearest phrasing
    wording: Floats  # the same for TF-IDF over terms
    centre: Floats  # the cosine with the entry as a whole
    vote: Floats  # near 1 for the entry that the question's neighbours agree on
    by_meaning: bool  # False when wording had to stand in for meaning


class _Shortlist(NamedTuple):
    entries: Ints
    centre: Floats  # for each of the entries
    rows: Ints  # their phrasings
    meaning: Floats  # for each of the rows
    wording: Floats
    by_meaning: bool


class PhrasingIndex:
    """Needs no training, so it is rebuilt on every edit."""

    def __init__(self, entries: Sequence[Sequence[Phrasing]], floor: float) -> None:
        phrasings = [phrasing for entry in entries for phrasing in entry]
        self._sizes = np.array([len(entry) for entry in entries])
        self._starts = self._sizes.cumsum() - self._sizes
        self._owners = np.repeat(np.arange(len(entries)), self._sizes)
        self._floor = floor
        self._wording = Wording([phrasing.terms for phrasing in phrasings])

        self._unread = np.array([phrasing.vector is None for phrasing in phrasings])
        blank = np.zeros(next((len(vector) for _, vector in phrasings if vector is not None), 1), np.float32)
        self._vectors = np.array([blank if vector is None else vector for _, vector in phrasings])
        self._centres = Centres.fit(self._vectors, self._sizes)

    def search(self, question: Phrasing, kernel: Kernel, wanted: Sequence[int], allowed: Mask | None) -> Nearness:
        """Of the `allowed` entries, the likeliest and those that are `wanted`."""
        near = self._shortlist(question, wanted, allowed)
        nearest = near.rows[Kernel().mix(near.meaning, near.wording).argmax()]
        if self._sizes[self._owners[nearest]] < RICH:
            kernel = Kernel()  # The bot's own was chosen on rich entries, and would drown out a small one.
        starts = near.rows.searchsorted(self._starts[near.entries])
        return Nearness(
            near.entries,
            np.maximum.reduceat(near.meaning, starts),
            np.maximum.reduceat(near.wording, starts),
            near.centre,
            self._vote(near, kernel)[near.entries],
            near.by_meaning,
        )

    def votes_without(self, row: int, phrasing: Phrasing, kernels: Sequence[Kernel]) -> list[Floats]:
        """How the others would vote on the stored phrasing in `row`, under each kernel."""
        near = self._shortlist(phrasing, (), None)
        others = near.rows != row
        near = near._replace(rows=near.rows[others], meaning=near.meaning[others], wording=near.wording[others])
        return [self._vote(near, kernel) for kernel in kernels]

    def typicality(self) -> Floats:
        """Of each stored phrasing: its cosine with its own entry as a whole."""
        return self._centres.own_cosines(self._vectors, self._owners)

    def _shortlist(self, question: Phrasing, wanted: Sequence[int], allowed: Mask | None) -> _Shortlist:
        wording = self._wording.cosines(question.terms)
        # By meaning, a phrasing that the encoder has not read would lose to any that it has.
        vector = None if self._unread[wording.argmax()] else question.vector
        centre = np.zeros(len(self._sizes), np.float32) if vector is None else self._centres.cosines(vector)
        entries = self._likeliest(centre + np.maximum.reduceat(wording, self._starts), wanted, allowed)
        starts, sizes = self._starts[entries], self._sizes[entries]
        rows = joined_ranges(starts, sizes)
        meaning = wording[rows]
        if vector is not None:
            spans = map(slice, starts.tolist(), (starts + sizes).tolist(), strict=True)
            meaning = self._rescale(np.concatenate([self._vectors[span] @ vector for span in spans]))
        return _Shortlist(entries, centre[entries], rows, meaning, wording[rows], vector is not None)

    def _likeliest(self, scores: Floats, wanted: Sequence[int], allowed: Mask | None) -> Ints:
        fewest, most = _SHORTLIST_ENTRIES
        pool = np.arange(len(scores)) if allowed is None else np.flatnonzero(allowed)
        pool = pool[_highest(scores[pool], most)]
        pool = pool[np.argsort(-scores[pool])]
        count = max(fewest, 1 + self._sizes[pool].cumsum().searchsorted(_SHORTLIST_PHRASINGS))
        return np.array(sorted({*pool[:count].tolist(), *wanted}))

    def _vote(self, near: _Shortlist, kernel: Kernel) -> Floats:
        """For every entry: kernel ridge regression on the nearest phrasings alone.

        Unlike a count of neighbours, it discounts voters that repeat each other, and what rival entries share.
        """
        closeness = kernel.mix(near.meaning, near.wording)
        nearest = _highest(closeness, _VOTERS)
        voters = near.rows[nearest]
        vectors, wording = self._vectors[voters], self._wording.between(voters)
        between = _sharpen(kernel.mix(self._rescale(vectors @ vectors.T) if near.by_meaning else wording, wording))
        np.fill_diagonal(between, 1 + kernel.ridge)
        votes = kernel.gain * np.linalg.solve(between, _sharpen(closeness[nearest]))
        return np.bincount(self._owners[voters], votes, len(self._sizes)).astype(np.float32)

    def _rescale(self, cosines: Floats) -> Floats:
        return (cosines - self._floor) / (1 - self._floor)


def _highest(scores: Floats, count: int) -> Ints:
    return scores.argpartition(-min(count, len(scores)))[-count:]


def _sharpen(closeness: Floats) -> Floats:
    sharpened: Floats = np.exp(_SHARPNESS * (closeness - 1))
    return sharpened
