"""Replays a history: stops it at some day, and asks who answered the questions that came after."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dayi_models.arrays import Floats, Ints
from dayi_models.experts.community import REMEMBERED, Community

_STOPS = 24
_FIRST_STOP = 0.25  # as a share of the dated questions
_HORIZON = 0.04  # the share after a stop that its questions come from
_QUESTIONS = 512
_ACTIVE, _OTHERS = 250, 50
_RIVALS = 6
_NOT_ACCEPTED = 0.2  # what any other answer counts for
_CHUNK = 64


class Choice(NamedTuple):
    """For each question, some people, and the share of the credit that each earned."""

    people: Ints  # (questions or 1, people): places in the lesson's `latest` and `standing`
    affinity: Floats  # (questions, people, signs)
    offsets: Floats  # (questions or 1, people): the log of how many people each stands for
    credit: Floats  # (questions, people), which may be all 0 for a question

    def of(self, questions: Ints) -> Choice:
        shared = questions if len(self.people) > 1 else [0]
        return Choice(self.people[shared], self.affinity[questions], self.offsets[shared], self.credit[questions])


class Lesson(NamedTuple):
    questions: Floats
    latest: Floats
    standing: Floats
    choices: tuple[Choice, Choice]  # among everyone, and among those who did answer


def count_dated(answers: NDArray[Any]) -> int:
    return int((~np.isnan(answers["asked"])).sum())


def lessons(answers: NDArray[Any], vectors_of: Callable[[Ints], Floats]) -> Iterator[Lesson]:
    """In time order. A lesson's signs come only from answers that were written before its stop."""
    random, dated = np.random.default_rng(0), answers[~np.isnan(answers["asked"])]
    dated = np.sort(dated, order=["asked", "thread"])[-2 * REMEMBERED :]
    threads, first = np.unique(dated["thread"], return_index=True)
    order = np.argsort(dated["asked"][first], kind="stable")
    threads, asked = threads[order], dated["asked"][first][order]
    for share in np.linspace(_FIRST_STOP, 1 - _HORIZON / 2, _STOPS):
        stop = asked[int(share * len(threads))]
        later = threads[asked.searchsorted(stop) :][: int(_HORIZON * len(threads))]
        past = dated[(dated["day"] < stop) & (dated["asked"] < stop)]
        if len(past) and len(later):
            chosen = np.sort(random.permutation(later)[:_QUESTIONS])
            future = dated[np.isin(dated["thread"], chosen)]
            yield _lesson(Community(past, vectors_of), future, chosen, vectors_of(chosen), random)


def _lesson(
    community: Community, future: NDArray[Any], threads: Ints, questions: Floats, random: np.random.Generator
) -> Lesson:
    ranked = community.most_active(community.newcomer)
    active, rest = ranked[:_ACTIVE], ranked[_ACTIVE:]
    sampled = np.r_[active, random.permutation(rest)[:_OTHERS]]
    stands_for = np.r_[np.ones(len(active)), np.full(len(sampled) - len(active), max(1, len(rest) / _OTHERS))]

    rivals = np.full((len(threads), _RIVALS), community.newcomer)
    present, accepted, votes = np.zeros((3, *rivals.shape), np.float32)
    numbers = dict(zip(community.people.tolist(), range(community.newcomer), strict=True))
    for row, thread in enumerate(threads):
        own = future[future["thread"] == thread]
        own = own[np.argsort(~own["accepted"], kind="stable")[:_RIVALS]]
        rivals[row, : len(own)] = [numbers.get(person, community.newcomer) for person in own["person"].tolist()]
        present[row, : len(own)], accepted[row, : len(own)], votes[row, : len(own)] = 1, own["accepted"], own["votes"]
    is_known = present * (rivals != community.newcomer)
    answered = ((rivals[:, :, None] == sampled) * np.maximum(accepted, _NOT_ACCEPTED * present)[:, :, None]).sum(1)
    # Votes say who was best too, and far more threads have them.
    most_voted = (votes >= np.where(present, votes, -np.inf).max(1, keepdims=True)) & (votes > 0)
    best = (accepted + 0.5 * most_voted) * is_known * (is_known.sum(1, keepdims=True) > 1)

    people, places = np.unique(np.r_[sampled, rivals.ravel()], return_inverse=True)
    among_all, among_rivals = [], []
    for start in range(0, len(threads), _CHUNK):
        affinity = community.affinity(questions[start : start + _CHUNK])
        among_all.append(affinity[:, sampled])
        among_rivals.append(np.take_along_axis(affinity, rivals[start : start + _CHUNK, :, None], 1))
    choices = (
        Choice(
            places[None, : len(sampled)],
            np.concatenate(among_all),
            np.log(stands_for, dtype=np.float32)[None],
            answered * stands_for.astype(np.float32),
        ),
        Choice(places[len(sampled) :].reshape(rivals.shape), np.concatenate(among_rivals), -1e4 * (1 - is_known), best),
    )
    return Lesson(questions, community.latest(people), community.standing[people], choices)
