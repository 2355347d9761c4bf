"""Finds the entries and threads of one bot that ask the same thing."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from more_itertools import chunked, unique_everseen

from dayi.v1.question_pb2 import Question
from dayi_models.similarity.judge import DUPLICATE, Judge, Pair
from dayi_models.text.contrasts import Wording
from dayi_services.similarity.shelves import Hit, Shelf, Stored, Table
from dayi_services.similarity.thread_view import ThreadView

_NEIGHBOURS = 5
_LEAST_COSINE = 0.7
_BATCH = 256
_EVERYTHING = Question(internal=True)

Duplicate = tuple[Stored, Stored, float]


def find_duplicates(threads: ThreadView | None, entries: Table | None) -> list[Duplicate]:
    """Surest first."""
    found = {_key(a, b): (a, b, 1.0) for a, b in (_marked(threads) if threads else ())}
    near = unique_everseen(_near(threads, entries), lambda near: _key(near[1], near[2].stored))
    for judge, group in groupby(near, itemgetter(0)):
        for batch in chunked(group, _BATCH):
            scores = judge.scores([_pair(judge, stored, hit) for _, stored, hit in batch])
            for (_, stored, hit), score in zip(batch, scores, strict=True):
                if score >= DUPLICATE:
                    found.setdefault(_key(stored, hit.stored), (stored, hit.stored, score))
    return sorted(found.values(), key=lambda duplicate: (-duplicate[2], duplicate[:2]))


def _near(threads: ThreadView | None, entries: Table | None) -> Iterator[tuple[Judge, Stored, Hit]]:
    tables, indexed = (
        [*filter(None, [entries]), *(threads.tables if threads else ())],
        threads.indexed if threads else None,
    )
    shelves: Sequence[Shelf] = [*tables, *filter(None, [indexed])]
    for number, table in enumerate(tables):
        for shelf in shelves[number:]:
            for own, *_ in table.items:
                for hit in shelf.search(Wording(own.wording), _EVERYTHING, _NEIGHBOURS + 1):
                    if hit.cosine >= _LEAST_COSINE and hit.stored[:2] != own[:2]:
                        yield shelf.judge, own, hit
    if indexed:
        yield from ((indexed.judge, own, hit) for own, hit in indexed.neighbours(_NEIGHBOURS, _LEAST_COSINE))


def _marked(threads: ThreadView) -> Iterator[tuple[Stored, Stored]]:
    """By the community."""
    archive = threads.archive
    listed = archive.released.listing.duplicate_of if archive.released else {}
    links = {id: others for id, others in listed.items() if id not in archive.changes}
    links |= {thread.id: list(thread.duplicate_of) for thread in archive.recent}
    for id, others in links.items():
        for other in set(others) - {id}:
            if (a := archive.question(id)) and (b := archive.question(other)):
                yield Stored(id, "thread", a, a), Stored(other, "thread", b, b)


def _pair(judge: Judge, stored: Stored, hit: Hit) -> Pair:
    a, b = Wording(stored.wording), Wording(hit.stored.wording)
    return judge.pair(a, b) if hit.is_estimate else Pair(a, b, hit.cosine)


def _key(a: Stored, b: Stored) -> frozenset[tuple[str, str]]:
    return frozenset([(a.kind, a.id), (b.kind, b.id)])
