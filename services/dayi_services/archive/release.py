"""What a release of a bot's threads says of them, besides their vectors."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import cast

import msgspec
import numpy as np
from google.protobuf.proto import parse_length_prefixed

from dayi.v1.knowledge_pb2 import ReadThreadChangesResponse
from dayi.v1.thread_pb2 import Thread
from dayi_models.manifest import BaseManifest
from dayi_models.strings import Strings
from dayi_services.archive.bodies import Bodies
from dayi_services.filters import Filter, by_tag

_INTERNAL = "internal.npy"
_TAGS = "tags.json"
_LINKS = "duplicates.json"


class Manifest(BaseManifest):
    FORMAT = 1
    encoder: str
    threads: int = 0
    trained_on: int = 0  # how many threads there were when the student was distilled, or 0 when there is none
    usual_cosine: float = 0  # of any two of them
    answers_learnt: int = 0  # how many dated answers there were when the experts' network was last tried
    pairs_revision: int = 0  # of the labelled pairs' last change, or 0 when there are none
    has_bodies: bool | None = None  # None when it was built without looking
    curve: Sequence[float] = ()  # the judge's, or empty


class Listing:
    """The threads by id. A thread's place here is its row in every array of the release."""

    def __init__(self, folder: Path) -> None:
        self.ids, self.questions = Strings(folder, "ids"), Strings(folder, "questions")
        tags, self._links = (folder / _TAGS).read_bytes(), (folder / _LINKS).read_bytes()
        self.filter = Filter(np.load(folder / _INTERNAL), lambda: msgspec.json.decode(tags))

    @staticmethod
    def save(threads: Iterable[Thread], folder: Path) -> bool:
        """Returns whether any has a body."""
        rows = [
            (one.id, one.question, one.internal, tuple(one.tags.items()), tuple(one.duplicate_of), one.body)
            for one in threads
        ]
        rows.sort()
        Strings.save([row[0] for row in rows], folder, "ids")
        Strings.save([row[1] for row in rows], folder, "questions")
        np.save(folder / _INTERNAL, np.array([row[2] for row in rows], np.bool_))
        (folder / _TAGS).write_bytes(msgspec.json.encode(by_tag(dict(row[3]) for row in rows)))
        (folder / _LINKS).write_bytes(msgspec.json.encode({row[0]: row[4] for row in rows if row[4]}))
        if has_bodies := any(row[5] for row in rows):
            Bodies.save([row[5] for row in rows], folder)
        return has_bodies

    @cached_property
    def duplicate_of(self) -> dict[str, list[str]]:
        return msgspec.json.decode(self._links, type=dict[str, list[str]])

    def place(self, id: str) -> int | None:
        place = bisect_left(self.ids, id)
        return place if place < len(self.ids) and self.ids[place] == id else None


def read_outlines(path: Path) -> Iterator[Thread]:
    """From the file in which the trainer hands them to its worker."""
    with path.open("rb") as file:
        while (piece := parse_length_prefixed(ReadThreadChangesResponse, cast(BytesIO, file))) is not None:
            yield from piece.threads
