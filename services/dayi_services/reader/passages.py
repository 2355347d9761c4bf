"""Documents and their passages, with the way from a place in one to the same place in the other."""

from bisect import bisect_right
from functools import cached_property

import numpy as np

from dayi.v1 import document_pb2
from dayi.v1.reader_pb2 import Place
from dayi_models.arrays import Mask
from dayi_models.retrieval.index import key
from dayi_models.text.codes import codes
from dayi_models.text.normalize import fold, is_latin
from dayi_services.headings import heading


class Passage:
    __slots__ = ("heading", "key", "message")

    def __init__(self, document: document_pb2.Document, message: document_pb2.Passage) -> None:
        self.message = message
        self.heading = heading(document, message)
        self.key = key(self.heading, message.text)

    @property
    def text(self) -> str:
        return self.message.text

    def own_characters(self) -> Mask:
        """Those that stand at this place in the document, unlike a table's repeated column names."""
        own = np.zeros(len(self.text), np.bool_)
        for at, length in zip(self.message.runs[::3], self.message.runs[2::3], strict=True):
            own[at : at + length] = True
        return own

    def in_document(self, start: int, end: int) -> tuple[int, int]:
        return _move(self.message.runs[::3], self.message.runs[1::3], start, end)

    def in_passage(self, start: int, end: int) -> tuple[int, int]:
        return _move(self.message.runs[1::3], self.message.runs[::3], start, end)

    def holds(self, offset: int) -> bool:
        runs = self.message.runs
        return bool(runs) and runs[1] <= offset < runs[-2] + runs[-1]


class Document:
    """Immutable, so that what is worked out from it survives edits to other documents."""

    def __init__(self, message: document_pb2.Document) -> None:
        self.message = message
        self.passages = [Passage(message, passage) for passage in message.passages]
        # A passage in each script that it has, from which its encoder and readers are chosen.
        self.languages = list({is_latin(passage.text): passage.text for passage in self.passages}.values())

    @cached_property
    def text(self) -> str:
        return self.message.text  # which protobuf would decode at every use

    @cached_property
    def codes(self) -> set[str]:
        return set(codes(fold(f"{self.message.title} {self.text}")))

    def place(self, passage: Passage) -> Place:
        document, inside = self.message, passage.message
        return Place(
            document_id=document.id,
            etag=document.etag,
            title=document.title,
            url=document.url,
            section=inside.section,
            page=inside.page,
            anchor=inside.anchor,
        )


def _move(here: list[int], there: list[int], start: int, end: int) -> tuple[int, int]:
    """`here` and `there` are where each run starts in the two texts."""
    first, last = bisect_right(here, start) - 1, bisect_right(here, end - 1) - 1
    return start - here[first] + there[first], end - here[last] + there[last]
