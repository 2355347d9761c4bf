"""Narrows a search to the items that have all of a question's tags."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from dayi_models.arrays import Mask
from dayi_models.text.normalize import fold


class TagFilter:
    def __init__(self, tags_of_items: Sequence[Mapping[str, str]]) -> None:
        self._size = len(tags_of_items)
        tagged = defaultdict(list)
        for place, tags in enumerate(tags_of_items):
            for key, value in tags.items():
                tagged[fold(key), fold(value)].append(place)
        self._tagged = {tag: np.unique(places) for tag, places in tagged.items()}

    def allowed(self, tags: Mapping[str, str]) -> Mask | None:
        """None when there is no filter."""
        if not tags:
            return None
        matches = np.zeros(self._size, np.int64)
        for key, value in tags.items():
            matches[self._tagged.get((fold(key), fold(value)), [])] += 1
        mask: Mask = matches == len(tags)
        return mask
