"""Finds the stored phrasings nearest to a question, by meaning and by wording, and lets them vote."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dayi_models.arrays import Floats, Hashes, Mask
from dayi_models.text.terms import look_up

_VOTERS = 48
_WORDING_SHARE = 0.25
_SHARPNESS = 2.0
_RIDGE = 0.1


class Phrasing(NamedTuple):
    terms: Hashes
    vector: Floats | None  # None when the encoder has not read it


class Nearness(NamedTuple):
    """How near a question is to each entry."""

    meaning: Floats  # the encoder's cosine with the entry's nearest phrasing
    wording: Floats  # the same for TF-IDF over terms
    vote: Floats  # near 1 for the entry that the question's neighbours agree on
    by_meaning: bool  # False when wording had to stand in for meaning


class PhrasingIndex:
    """Needs no training, so it is rebuilt on every edit."""

    def __init__(self, entries: Sequence[Sequence[Phrasing]], floor: float) -> None:
        phrasings = [phrasing for entry in entries for phrasing in entry]
        sizes = np.array([len(entry) for entry in entries])
        self._starts = sizes.cumsum() - sizes
        self._owners = np.repeat(np.arange(len(entries)), sizes)
        self._floor = floor
        self._index_terms([phrasing.terms for phrasing in phrasings])

        self._unread = np.array([phrasing.vector is None for phrasing in phrasings])
        blank = np.zeros(next((len(vector) for _, vector in phrasings if vector is not None), 0), np.float32)
        self._vectors = np.array([blank if vector is None else vector for _, vector in phrasings])

    def _index_terms(self, terms: list[Hashes]) -> None:
        self._vocabulary, columns, counts = np.unique(np.concatenate(terms), return_inverse=True, return_counts=True)
        # The last column is for unknown terms, which weigh the most and match nothing.
        self._idf = (1 + np.log((len(terms) + 1) / (np.append(counts, 0) + 1))).astype(np.float32)
        ends = np.cumsum([0, *map(len, terms)], dtype=np.int32)
        rows = sparse.csr_array((self._idf[columns], columns.astype(np.int32), ends), (len(terms), len(self._idf)))
        rows.data /= np.repeat(np.sqrt(rows.power(2).sum(1)), np.diff(ends))
        self._rows, self._postings = rows, rows.T.tocsr()

    def search(self, terms: Hashes, vector: Floats | None, allowed: Mask | None = None) -> Nearness:
        """Only `allowed` entries vote."""
        columns = look_up(self._vocabulary, terms)
        weights = self._idf[columns]
        wording = self._postings[columns].T @ (weights / np.linalg.norm(weights))
        if self._unread[wording.argmax()]:
            vector = None  # By meaning, the likeliest phrasing would lose to any that the encoder has read.
        meaning = wording if vector is None else self._rescale(self._vectors @ vector)
        closeness = _mix(meaning, wording)
        if allowed is not None:
            closeness[~allowed[self._owners]] = -np.inf
        return Nearness(
            np.maximum.reduceat(meaning, self._starts),
            np.maximum.reduceat(wording, self._starts),
            self._vote(closeness, by_meaning=vector is not None),
            vector is not None,
        )

    def _vote(self, closeness: Floats, by_meaning: bool) -> Floats:
        """Kernel ridge regression on the nearest phrasings alone.

        Unlike a count of neighbours, it discounts voters that repeat each other, and what rival entries share.
        """
        voters = closeness.argpartition(-min(_VOTERS, len(closeness)))[-_VOTERS:]
        voters = voters[np.isfinite(closeness[voters])]
        rows, vectors = self._rows[voters], self._vectors[voters]
        wording = (rows @ rows.T).toarray()
        between = _kernel(_mix(self._rescale(vectors @ vectors.T) if by_meaning else wording, wording))
        np.fill_diagonal(between, 1 + _RIDGE)
        votes = np.linalg.solve(between, _kernel(closeness[voters]))
        return np.bincount(self._owners[voters], votes, len(self._starts)).astype(np.float32)

    def _rescale(self, cosines: Floats) -> Floats:
        return (cosines - self._floor) / (1 - self._floor)


def _mix(meaning: Floats, wording: Floats) -> Floats:
    return (1 - _WORDING_SHARE) * meaning + _WORDING_SHARE * wording


def _kernel(closeness: Floats) -> Floats:
    return np.exp(_SHARPNESS * (closeness - 1))
