"""Narrows a search to the items that a caller may be told, and that have all of the question's tags."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Protocol

import numpy as np

from dayi.v1.question_pb2 import Question
from dayi_models.arrays import Mask
from dayi_models.text.normalize import fold

Tagged = Mapping[str, Sequence[int]]  # the places of the items that have each tag


class Item(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def tags(self) -> Mapping[str, str]: ...
    @property
    def internal(self) -> bool: ...


class Filter:
    def __init__(self, internal: Mask, tagged: Callable[[], Tagged]) -> None:
        self._size, self._public = len(internal), ~internal if internal.any() else None
        self._tagged = cache(lambda: {tag: np.unique(places) for tag, places in tagged().items()})

    @classmethod
    def of(cls, items: Sequence[Item]) -> Filter:
        return cls(np.array([item.internal for item in items], np.bool_), lambda: by_tag(map(_tags_of, items)))

    def allowed(self, question: Question) -> Mask | None:
        """None when all are."""
        mask = None if question.internal else self._public
        if question.tags:
            mask = self._having(question.tags.items(), mask)
        if question.any_of:
            passing = np.zeros(self._size, np.bool_)
            for alternative in question.any_of:
                passing |= self._having(((tag.key, tag.value) for tag in alternative.tags), mask)
            return passing
        return mask

    def _having(self, tags: Iterable[tuple[str, str]], among: Mask | None) -> Mask:
        mask = np.ones(self._size, np.bool_) if among is None else among
        for tag in tags:
            has_tag = np.zeros(self._size, np.bool_)
            has_tag[self._tagged().get(_name(*tag), [])] = True
            mask = mask & has_tag
        return mask


def _tags_of(item: Item) -> Mapping[str, str]:
    """Its source is a tag with no key. Azure gives this name to the source of what was written by hand."""
    return {**item.tags, "": getattr(item, "source", item.id) or "Editorial"}


def by_tag(tags_of_items: Iterable[Mapping[str, str]]) -> Tagged:
    tagged = defaultdict(list)
    for place, tags in enumerate(tags_of_items):
        for tag in tags.items():
            tagged[_name(*tag)].append(place)
    return tagged


def _name(key: str, value: str) -> str:
    return f"{fold(key)}\n{fold(value)}"  # Folded text has no line break.
