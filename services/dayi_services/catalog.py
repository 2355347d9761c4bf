"""A bot's entries as the classifier and the matcher both hold them."""

from collections import defaultdict
from collections.abc import Mapping
from weakref import WeakValueDictionary

import numpy as np

from dayi_models.arrays import Mask
from dayi_models.faq.content import Entry
from dayi_models.text.normalize import fold
from dayi_runtime.replica import Snapshot

_in_use: WeakValueDictionary[tuple[str, str, str], Entry] = WeakValueDictionary()


def _share(entry: Entry) -> Entry:
    """Services in one process hold the same object, so that its profile is worked out once."""
    return _in_use.setdefault((entry.id, entry.question, entry.fingerprint), entry)


class Catalog:
    def __init__(self, snapshot: Snapshot, previous: "Catalog | None") -> None:
        kept = previous.by_id if previous else {}
        self.entries = [
            _share(Entry(id, entry.question, entry.phrasings)) if id in snapshot.changed else kept[id]
            for id, entry in sorted(snapshot.entries.items())
        ]
        self.by_id: dict[str, Entry] = {entry.id: entry for entry in self.entries}
        self.places = {entry.id: place for place, entry in enumerate(self.entries)}
        tagged = defaultdict(list)
        for id, entry in snapshot.entries.items():
            for key, value in entry.tags.items():
                tagged[fold(key), fold(value)].append(self.places[id])
        self._tagged = {tag: np.unique(places) for tag, places in tagged.items()}

    def allowed(self, tags: Mapping[str, str]) -> Mask | None:
        """Which entries have all the tags; None when there is no filter."""
        if not tags:
            return None
        matches = np.zeros(len(self.entries), np.int64)
        for key, value in tags.items():
            matches[self._tagged.get((fold(key), fold(value)), [])] += 1
        mask: Mask = matches == len(tags)
        return mask
