"""The files of a specialist's release, and when a bot needs a new one."""

from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

from dayi_models.faq.content import Entry
from dayi_models.manifest import BaseManifest

NETWORK_FILE = "specialist.onnx"
DIRECTIONS_FILE = "directions.npy"  # a unit vector for each entry
_KEPT_SHARE = 0.8


class Manifest(BaseManifest):
    FORMAT = 1
    encoder: str  # the one that it is a copy of
    phrasings: dict[str, list[int]]  # their marks, by entry id, in the order of the directions
    weights: list[float]  # of the matcher's scores, and of the cosines with the directions
    # The log loss on held-out phrasings.
    loss_without: float
    loss_with: float

    @property
    def wins(self) -> bool:
        return self.loss_with < self.loss_without

    def knows(self, entry: Entry) -> bool:
        """Whether the entry is much as it was. A phrasing or two may have come or gone."""
        return _are_alike(set(self.phrasings.get(entry.id, ())), set(marks(entry)))

    def is_current(self, entries: Sequence[Entry]) -> bool:
        """Likewise for the whole bot."""
        return _are_alike(_filed(self.phrasings), _filed({entry.id: marks(entry) for entry in entries}))


def marks(entry: Entry) -> list[int]:
    return [crc32(text.encode()) for text in entry.phrasings]


def _filed(phrasings: Mapping[str, Iterable[int]]) -> set[tuple[str, int]]:
    return {(id, mark) for id, own in phrasings.items() for mark in own}


def _are_alike(then: set[int] | set[tuple[str, int]], now: set[int] | set[tuple[str, int]]) -> bool:
    return len(then.intersection(now)) >= _KEPT_SHARE * max(len(then), len(now))
