"""Documents and their passages, with the way from a place in one to the same place in the other."""

import re
from bisect import bisect_right
from functools import cached_property

import numpy as np

from dayi.v1 import document_pb2
from dayi.v1.reader_pb2 import Place
from dayi_models.arrays import Hashes, Mask
from dayi_models.faq.content import digest
from dayi_models.retrieval.index import key
from dayi_models.retrieval.terms import search_terms
from dayi_models.text.codes import codes
from dayi_models.text.normalize import fold, has_han, is_latin
from dayi_services.headings import heading

_CELL = re.compile(r"(?m)(?:^|(?<=; ))([^:;\n]+): ([^;\n]+)")
_STRAY = 0.35
_STEP = re.compile(r"(?m)^ *\d+[.)、] ?\D")


class Passage:
    __slots__ = ("heading", "is_latin", "key", "message")

    def __init__(self, document: document_pb2.Document, message: document_pb2.Passage) -> None:
        self.message = message
        self.heading = heading(document.title, message.section)
        self.key = key(self.heading, message.text)
        self.is_latin = is_latin(message.text) and not has_han([document.title, *message.section][-1])

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def has_steps(self) -> bool:
        return len(_STEP.findall(self.text)) > 1

    @property
    def bounds(self) -> tuple[int, int]:
        """Of the document's own words, in this text."""
        runs = self.message.runs
        return runs[0], runs[-3] + runs[-1]

    def own(self) -> Mask:
        """Which characters are the document's own, and not a table's repeated column names."""
        own = np.zeros(len(self.text), np.bool_)
        for at, length in zip(self.message.runs[::3], self.message.runs[2::3], strict=True):
            own[at : at + length] = True
        return own

    def own_part(self, start: int, end: int) -> tuple[int, int]:
        own = np.flatnonzero(self.own()[start:end])
        return start + int(own[0]), start + int(own[-1]) + 1

    def cells(self) -> list[re.Match[str]]:
        """Each is a column's name and its value, in a table's row."""
        own = self.own()
        return [cell for cell in _CELL.finditer(self.text) if not own[cell.start(1) : cell.end(1)].any()]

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
        # Code in a Chinese page belongs to Chinese, though a manual may have a half in each language.
        latin = sum(len(passage.text) for passage in self.passages if passage.is_latin)
        if latin < _STRAY * sum(len(passage.text.encode()) for passage in self.passages):
            for passage in self.passages:
                passage.is_latin = False
        # A passage in each script that it has, from which its models are chosen.
        self.languages = list({is_latin(passage.text): passage.text for passage in self.passages}.values())

    @cached_property
    def text(self) -> str:
        return self.message.text  # which protobuf would decode at every use

    @cached_property
    def codes(self) -> set[str]:
        return set(codes(fold(f"{self.message.title} {self.text}")))

    @cached_property
    def terms(self) -> Hashes:
        return np.unique(search_terms(fold(self.text)))

    def finding_id(self, passage: Passage) -> str:
        return digest([self.message.id, passage.key])[:24]

    def visible_part(self, passage: Passage, start: int, end: int) -> tuple[int, int]:
        """The longest part of a span that skips no comment, link target or struck-out word. A quote would show it."""
        runs, cuts = passage.message.runs, [start]
        for at, there, length, next_at, next_there in zip(*(runs[first::3] for first in range(5)), strict=False):
            if start < next_at < end and _letters(self.text[there + length : next_there]) not in _letters(
                passage.text[at + length : next_at]
            ):
                cuts += [at + length, next_at]
        first, last = max(zip(cuts[::2], [*cuts[1::2], end], strict=True), key=lambda part: part[1] - part[0])
        words = passage.text[first:last]
        return last - len(words.lstrip()), first + len(words.rstrip())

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


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _move(here: list[int], there: list[int], start: int, end: int) -> tuple[int, int]:
    """`here` and `there` are where each run starts in the two texts."""
    first, last = bisect_right(here, start) - 1, bisect_right(here, end - 1) - 1
    return start - here[first] + there[first], end - here[last] + there[last]
