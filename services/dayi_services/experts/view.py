"""One bot's community, as the experts service holds it. Nothing is worked out until it is first asked."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import special

from dayi.v1.experts_pb2 import Expert
from dayi.v1.question_pb2 import Question
from dayi_models.arrays import Floats, Ints
from dayi_models.experts.community import Community
from dayi_models.experts.history import History
from dayi_models.experts.ranking import ANSWERS, EXPERTISE_FILE, TRUSTED, Networks, Ranker
from dayi_models.rcnn.inference import StudentEncoder
from dayi_models.similarity.space import VECTORS_FILE, Space
from dayi_models.text.normalize import fold
from dayi_runtime.settings import Settings
from dayi_services.archive.answerers import answered
from dayi_services.archive.following import Archive, Released
from dayi_services.spaces import ready_space, space_of

_ENCODED_AT_ONCE = 300  # Until the next release, any more new threads show who is active, but not on what.


class _Trained:
    def __init__(self, released: Released) -> None:
        folder = released.folder
        self.space, self.history = space_of(released.manifest.encoder), History.load(folder)
        self.vectors = np.load(folder / VECTORS_FILE, mmap_mode="r")
        self.student = StudentEncoder(folder, self.space.pieces) if released.manifest.trained_on else None
        self.networks = Networks(folder) if (folder / EXPERTISE_FILE).exists() else None


class ExpertsView:
    def __init__(self, settings: Settings, archive: Archive, previous: ExpertsView | None) -> None:
        self._settings, self._archive, released = settings, archive, archive.released
        self._trained: _Trained | None = None
        if previous and previous._archive.released is released:
            self._trained = previous._trained
        elif released and released.manifest.threads:
            self._trained = _Trained(released)
        self._recent = [thread for thread in archive.recent if thread.answers]
        self._rankers: dict[bool, tuple[Ranker, list[tuple[str, str]]]] = {}

    def who_should_answer(self, question: Question, top: int) -> list[Expert]:
        ranker, people = self._ranker(question.internal)
        if not people:
            return []
        shares = special.softmax(ranker.scores(self._vector(question.text))[:-1, ANSWERS])
        best = np.argsort(-shares, kind="stable")[:top].tolist()
        return [Expert(id=people[n][0], name=people[n][1] or people[n][0], score=shares[n]) for n in best]

    def whom_to_trust(self, question: Question, among: Sequence[str]) -> list[Expert]:
        ranker, people = self._ranker(question.internal)
        numbers = {id: number for number, (id, _) in enumerate(people)}
        is_any_known = not numbers.keys().isdisjoint(among)
        chances = special.expit(ranker.scores(self._vector(question.text))[:, TRUSTED]) if is_any_known else []
        experts = [
            Expert(id=id, name=people[numbers[id]][1] or id, score=chances[numbers[id]])
            if id in numbers
            else Expert(id=id, name=id, score=0.5)
            for id in dict.fromkeys(among)
        ]
        return sorted(experts, key=lambda expert: -expert.score)

    def _ranker(self, internal: bool) -> tuple[Ranker, list[tuple[str, str]]]:
        """With each of its people's id and name."""
        if internal not in self._rankers:
            history, networks = self._history(internal), self._trained.networks if self._trained else None
            community = Community(history.answers, self._vectors_of)
            self._rankers[internal] = (
                Ranker(community, networks),
                [history.people[n] for n in community.people.tolist()],
            )
        return self._rankers[internal]

    def _history(self, internal: bool) -> History:
        """Who answered an internal thread is internal too."""
        history = self._trained.history if self._trained else History.empty()
        if self._trained and (allowed := self._archive.allowed(Question(internal=internal))) is not None:
            history = History(history.answers[allowed[history.answers["thread"]]], history.people)
        recent = enumerate(self._recent, self._released_count)
        return history.extended(
            one for row, thread in recent if internal or not thread.internal for one in answered(thread, row)
        )

    def _vectors_of(self, rows: Ints) -> Floats:
        vectors, is_released = np.zeros((len(rows), self._space.width), np.float32), rows < self._released_count
        if self._trained:
            vectors[is_released] = self._trained.vectors[rows[is_released]]
        for place in np.flatnonzero(~is_released)[-_ENCODED_AT_ONCE:].tolist():
            vectors[place] = self._vector(self._recent[int(rows[place]) - self._released_count].question)
        return vectors

    def _vector(self, question: str) -> Floats:
        folded, student = fold(question), self._trained and self._trained.student
        return student.encode_all([folded])[0] if student and self._space.reads(folded) else self._space.vector(folded)

    @property
    def _released_count(self) -> int:
        return len(self._trained.vectors) if self._trained else 0

    @cached_property
    def _space(self) -> Space:
        if self._trained:
            return self._trained.space
        return ready_space(self._settings, [thread.question for thread in self._recent])
