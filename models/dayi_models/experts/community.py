"""A community as it stood at one time: the signs of each answerer's activity, interest and expertise."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from dayi_models.arrays import Floats, Ints

_STEPS = 12  # how many of a person's latest answers the LSTM reads
_HALF_LIVES = (10, 45, 180, 720, np.inf)  # in days
_UNDATED_AGE = 365
REMEMBERED = 60_000  # of the latest answers
_SHARPNESS = (10, 20)
_SIMILAR_HALF_LIVES = (60, 720)


class Community:
    """People are numbered in the order of `people`. One more, after the last, is a newcomer with no answers."""

    def __init__(self, answers: NDArray[Any], vectors_of: Callable[[Ints], Floats]) -> None:
        """`answers` are rows of a history, and `vectors_of` gives threads' vectors."""
        # The present is when the last questions were asked, bar a few whose dates may be mistyped.
        asked = answers["asked"][~np.isnan(answers["asked"])]
        now = np.quantile(asked, 0.998, method="higher") if len(asked) else np.nan
        ages = np.nan_to_num(now - answers["day"].astype(np.float64), nan=_UNDATED_AGE).clip(0)
        newest_first = np.lexsort((answers["thread"], ages))[:REMEMBERED]
        answers, self._ages = answers[newest_first], ages[newest_first]
        self.people, self._person = np.unique(answers["person"], return_inverse=True)
        self.newcomer = len(self.people)
        self._accepted = answers["accepted"].astype(np.float64)
        self._votes = np.sign(answers["votes"]) * np.log1p(np.abs(answers["votes"]))
        self._won, self._outvoted, self._contested = _contests(answers["thread"], self._accepted, self._votes)
        self.standing = self._standing()

        threads, self._row = np.unique(answers["thread"], return_inverse=True)
        self._vectors = vectors_of(threads)
        self._weighings = [
            self._by_thread(self._decay(life) * kind) for life in _SIMILAR_HALF_LIVES for kind in (1, self._accepted)
        ]
        self._weighings += [self._by_thread(self._won), self._by_thread(self._outvoted)]
        # Where each person's questions lie, seen from the middle of all. A few answers say little of that.
        self._middle = self._vectors.sum(0) / max(1, len(self._vectors))
        lasting = self._weighings[2]
        self._subjects = lasting @ (self._vectors - self._middle) / (lasting.sum(1) + 10)[:, None]

    def affinity(self, questions: Floats) -> Floats:
        """(questions, people + 1, signs): how much of what is like each question a person answered, and how well."""
        cosines, signs = self._vectors @ questions.T, []
        for sharpness in _SHARPNESS:
            weights = np.exp(sharpness * (cosines - cosines.max(0, initial=-1)))
            weights /= weights.sum(0) + 1e-9
            *amounts, won, outvoted = (matrix @ weights for matrix in self._weighings)
            signs += [np.log1p(1_000 * amount) for amount in amounts]
            signs += [won / (amounts[2] + 0.02), outvoted / (amounts[2] + 0.02)]
        return np.array([*signs, self._subjects @ (10 * (questions - self._middle)).T], np.float32).T

    def latest(self, people: Ints) -> Floats:
        """(people, steps, width + 3): each one's last answers, oldest first, with zeros before them."""
        order = np.argsort(self._person, kind="stable")
        starts, ends = (self._person[order].searchsorted(people, side) for side in ("left", "right"))
        places = starts[:, None] + np.arange(_STEPS)[::-1]
        answers = order.take(places, mode="clip")
        notes = np.stack([self._accepted[answers], self._votes[answers] / 2, self._decay(90)[answers]], -1)
        steps = np.concatenate([self._vectors[self._row[answers]], notes], -1, dtype=np.float32)
        steps[places >= ends[:, None]] = 0
        return steps

    def most_active(self, count: int) -> Ints:
        return np.argsort(-self._total(self._decay(180))[:-1], kind="stable")[:count]

    def _standing(self) -> Floats:
        """(people + 1, signs), which are all 0 for a newcomer."""
        signs = [
            np.log1p(self._total(self._decay(life) * kind)) for kind in (1, self._accepted) for life in _HALF_LIVES
        ]
        usual_votes, usual_accepts = (values.sum() / max(1, len(values)) for values in (self._votes, self._accepted))
        for weights in (self._decay(np.inf), self._decay(365)):
            answered, contested = self._total(weights) + 5, self._total(weights * self._contested) + 5
            signs += [
                3 * self._total(weights * (self._accepted - usual_accepts)) / answered,
                self._total(weights * (self._votes - usual_votes)) / answered,
                3 * self._total(weights * self._won) / contested,
                2 * self._total(weights * self._outvoted) / contested,
            ]
        freshness = np.zeros(self.newcomer + 1)
        np.maximum.at(freshness, self._person, 1 / np.sqrt(1 + self._ages / 7))
        return np.array([*signs, freshness], np.float32).T

    def _decay(self, half_life: float) -> NDArray[np.float64]:
        weights: NDArray[np.float64] = 0.5 ** (self._ages / half_life)
        return weights

    def _total(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.bincount(self._person, values, self.newcomer + 1).astype(np.float64)

    def _by_thread(self, values: NDArray[Any]) -> Any:
        places = self._person, self._row
        return csr_array((values.astype(np.float32), places), (self.newcomer + 1, len(self._vectors)))


def _contests(threads: Ints, accepted: NDArray[Any], votes: NDArray[Any]) -> tuple[NDArray[Any], ...]:
    """For each answer: its accept and its votes less its thread's mean, and whether it had a rival."""
    _, own, sizes = np.unique(threads, return_inverse=True, return_counts=True)
    won, outvoted = (values - (np.bincount(own, values) / sizes)[own] for values in (accepted, votes))
    return won, outvoted, sizes[own] > 1
