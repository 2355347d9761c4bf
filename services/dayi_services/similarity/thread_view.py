"""One bot's threads, as the similarity service holds them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np

from dayi.v1.question_pb2 import Question
from dayi.v1.thread_pb2 import Thread
from dayi_models.arrays import Floats
from dayi_models.retrieval.terms import search_terms
from dayi_models.similarity.judge import Judge
from dayi_models.text.analysis import Text
from dayi_models.text.normalize import fold
from dayi_runtime.settings import Settings
from dayi_services.archive.bodies import Bodies
from dayi_services.archive.following import Archive
from dayi_services.filters import Filter
from dayi_services.similarity.shelves import Index, IndexShelf, Stored, Table
from dayi_services.spaces import ready_space, space_of

# More new questions than this would hold a search up. They are found by their words until the next release.
_ENCODED_AT_ONCE = 300
_BY_WORDS = 50_000  # Any more wait for that release.


class ThreadView:
    def __init__(self, settings: Settings, archive: Archive, previous: ThreadView | None) -> None:
        self.archive = archive
        released, recent = archive.released, archive.recent[-_BY_WORDS:]
        self.judge: Judge | None = None
        self.indexed: IndexShelf | None = None
        if released and previous and previous.archive.released is released:
            self.judge, index = previous.judge, previous.indexed and previous.indexed.index
        elif released:
            manifest = released.manifest
            self.judge = Judge(space_of(manifest.encoder), released.folder, manifest.curve, manifest.usual_cosine)
            index = Index(released, self.judge) if manifest.threads else None
        else:
            index = None
        if self.judge and index:
            self.indexed = IndexShelf(self.judge, index, archive)

        self._bodies = Bodies.load(released.folder) if released and released.manifest.has_bodies else None
        self._recent = [thread for thread in recent[-_ENCODED_AT_ONCE:] if thread.body]
        self.tables: list[Table] = []
        self._encoded: dict[tuple[str, str], Floats] = {}
        if recent:
            self._shelve(settings, recent, previous._encoded if previous else {})

    def by_body(self, question: Question) -> Iterator[tuple[Judge, Stored]]:
        """Threads whose bodies share words with the question. Each one's wording is its body."""
        terms, released = search_terms(fold(question.text)), self.archive.released
        if released and self.judge and self._bodies:
            listing = released.listing
            for place in self._bodies.search(terms, self.archive.allowed(question)):
                yield (
                    self.judge,
                    Stored(listing.ids[place], "thread", listing.questions[place], self._bodies.texts[place]),
                )
        if self._recent:
            bodies, filter = self._recent_bodies
            for place in bodies.search(terms, filter.allowed(question)):
                thread = self._recent[place]
                yield self.tables[0].judge, Stored(thread.id, "thread", thread.question, thread.body)

    @cached_property
    def _recent_bodies(self) -> tuple[Bodies, Filter]:
        return Bodies.of([thread.body for thread in self._recent]), Filter.of(self._recent)

    def _shelve(self, settings: Settings, recent: Sequence[Thread], known: Mapping[tuple[str, str], Floats]) -> None:
        texts = {thread.question: Text(thread.question) for thread in recent}
        folded = [text.folded for text in texts.values()]
        # A question in a language that the release cannot read need not wait for the next one.
        is_read = self.judge and all(map(self.judge.space.reads, folded))
        space = self.judge.space if self.judge and is_read else ready_space(settings, folded)
        judge = self.judge if self.judge and self.judge.space is space else Judge(space)
        is_few = sum((space.name, question) not in known for question in texts) <= _ENCODED_AT_ONCE
        for question, text in texts.items():
            if (key := (space.name, question)) in known or is_few:
                self._encoded[key] = known[key] if key in known else space.vector(text.folded)

        def shelve(threads: list[Thread], vector: Callable[[str], Floats], by_words: bool) -> None:
            if threads:
                items = [[Stored(one.id, "thread", one.question, one.question)] for one in threads]
                vectors = np.array([vector(one.question) for one in threads])
                self.tables.append(Table(judge, items, vectors, Filter.of(threads), by_words))

        encoded = [one for one in recent if (space.name, one.question) in self._encoded]
        shelve(encoded, lambda question: self._encoded[space.name, question], by_words=False)
        waiting = [one for one in recent if (space.name, one.question) not in self._encoded]
        shelve(waiting, lambda question: space.of_words(texts[question]), by_words=True)
