"""A bot's entries as the models see them."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property

import numpy as np

from dayi_models.arrays import Ints
from dayi_models.faq.profile import Profile
from dayi_models.text.analysis import Text


class Entry:
    """Immutable, so that what is worked out from it survives edits to other entries."""

    def __init__(self, id: str, question: str, phrasings: Iterable[str] = ()) -> None:
        self.id = id
        self.question = question
        # Sorted, so that the order of a file's rows changes no model.
        self.phrasings = sorted({question, *phrasings})
        self.fingerprint = digest(self.phrasings)

    @property
    def fields(self) -> tuple[str, str, list[str]]:
        """What makes it again."""
        return self.id, self.question, self.phrasings

    @cached_property
    def standard(self) -> Text:
        return Text(self.question)

    @cached_property
    def profile(self) -> Profile:
        return Profile([Text(phrasing) for phrasing in self.phrasings])


def without(entries: Sequence[Entry], set_aside: Mapping[str, Set[str]]) -> list[Entry]:
    """`set_aside` has phrasings by entry id. A standard question always stays."""
    return [
        Entry(entry.id, entry.question, set(entry.phrasings) - set_aside[entry.id]) if entry.id in set_aside else entry
        for entry in entries
    ]


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


def all_phrasings(entries: Sequence[Entry]) -> list[str]:
    return [phrasing for entry in entries for phrasing in entry.phrasings]


def phrasing_owners(entries: Sequence[Entry]) -> Ints:
    """For each of `all_phrasings`, its entry's place."""
    return np.repeat(np.arange(len(entries)), [len(entry.phrasings) for entry in entries])


def standard_rows(entries: Sequence[Entry]) -> Ints:
    """For each entry, its standard question's place in `all_phrasings`."""
    sizes = np.array([len(entry.phrasings) for entry in entries])
    rows: Ints = sizes.cumsum() - sizes + [entry.phrasings.index(entry.question) for entry in entries]
    return rows
