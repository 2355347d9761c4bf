"""The places where a bot's stored questions are searched: its release's index, and small tables in memory."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from dayi.v1.question_pb2 import Question
from dayi_models.arrays import Floats
from dayi_models.rcnn.inference import StudentEncoder
from dayi_models.similarity.judge import Judge
from dayi_models.text.contrasts import Wording
from dayi_services.archive.following import Archive, Released
from dayi_services.filters import Filter

_STUDENT = 0.7
_CHUNK = 4_096


class Stored(NamedTuple):
    id: str
    kind: str  # "thread" or "entry"
    question: str  # as it is shown
    wording: str  # as it is compared, which for an entry may be any phrasing


class Hit(NamedTuple):
    stored: Stored
    cosine: float
    is_estimate: bool  # The cosine is not from the encoder's own vectors.


class Shelf(Protocol):
    judge: Judge

    def search(self, text: Wording, question: Question, most: int) -> list[Hit]:
        """Nearest first, and only what passes the question's filter."""


class Table:
    """Each item has one or more wordings, and is as near as the nearest."""

    def __init__(
        self, judge: Judge, items: Sequence[Sequence[Stored]], vectors: Floats, filter: Filter, by_words: bool = False
    ) -> None:
        """With `by_words`, the vectors were made from words, which is quick enough for any number."""
        self.judge, self.items, self._vectors, self._filter, self._by_words = judge, items, vectors, filter, by_words
        self._starts = np.cumsum([0, *map(len, items)])

    def search(self, text: Wording, question: Question, most: int) -> list[Hit]:
        space = self.judge.space
        cosines = self._vectors @ (space.of_words(text) if self._by_words else space.vector(text.folded))
        nearest = np.maximum.reduceat(cosines, self._starts[:-1])
        allowed = self._filter.allowed(question)
        order = np.argsort(-nearest, kind="stable")
        places: list[int] = (order if allowed is None else order[allowed[order]])[:most].tolist()
        hits = []
        for place in places:
            wording = int(cosines[self._starts[place] : self._starts[place + 1]].argmax())
            hits.append(Hit(self.items[place][wording], float(nearest[place]), self._by_words))
        return hits


class Index:
    """The part of a release that lasts through edits."""

    def __init__(self, released: Released, judge: Judge) -> None:
        from dayi_models.similarity.index import VectorIndex  # Bots without threads never load FAISS.

        self.listing, self.vectors = released.listing, VectorIndex(released.folder)
        self.student = StudentEncoder(released.folder, judge.space.pieces) if released.manifest.trained_on else None


class IndexShelf:
    def __init__(self, judge: Judge, index: Index, archive: Archive) -> None:
        self.judge, self.index, self._archive = judge, index, archive

    def search(self, text: Wording, question: Question, most: int) -> list[Hit]:
        vector, student = self.judge.space.vector(text.folded), self.index.student
        if student and self.judge.space.reads(text.folded):
            # The student errs alike on alike questions, and the encoder not at all. Their sum finds more than either.
            vector = vector + _STUDENT * student.encode_all([text.folded])[0]
            vector /= np.linalg.norm(vector)
        cosines, places = self.index.vectors.search(vector, most, self._archive.allowed(question))
        return [self._hit(*found) for found in zip(places.tolist(), cosines.tolist(), strict=True)]

    def neighbours(self, most: int, least_cosine: float) -> Iterator[tuple[Stored, Hit]]:
        """Each thread with its nearest others."""
        vectors, current = self.index.vectors, self._archive.current
        for start in range(0, len(vectors.vectors), _CHUNK):
            cosines, places = vectors.search_all(vectors.vectors[start : start + _CHUNK].astype(np.float32), most + 1)
            for row, column in np.argwhere((cosines >= least_cosine) & (places >= 0)).tolist():
                own, other = start + row, int(places[row, column])
                if own != other and (current is None or (current[own] and current[other])):
                    yield self.stored(own), self._hit(other, float(cosines[row, column]))

    def stored(self, place: int) -> Stored:
        question = self.index.listing.questions[place]
        return Stored(self.index.listing.ids[place], "thread", question, question)

    def _hit(self, place: int, cosine: float) -> Hit:
        return Hit(self.stored(place), cosine, self.index.student is not None)
