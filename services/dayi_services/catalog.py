"""A bot's entries as the classifier and the matcher both hold them."""

from weakref import WeakValueDictionary

import numpy as np

from dayi.v1 import entry_pb2
from dayi.v1.question_pb2 import Question
from dayi_models.arrays import Mask
from dayi_models.faq.content import Entry
from dayi_runtime.clock import today
from dayi_runtime.replica import Snapshot
from dayi_services.filters import Filter

_in_use: WeakValueDictionary[tuple[str, str, str], Entry] = WeakValueDictionary()


def _share(entry: Entry) -> Entry:
    """Services in one process hold the same object, so that its profile is worked out once."""
    return _in_use.setdefault((entry.id, entry.question, entry.fingerprint), entry)


class Catalog:
    def __init__(self, snapshot: Snapshot[entry_pb2.Entry], previous: Catalog | None) -> None:
        kept = previous.by_id if previous else {}
        self.entries = [
            _share(Entry(id, entry.question, entry.phrasings)) if id in snapshot.changed else kept[id]
            for id, entry in sorted(snapshot.items.items())
        ]
        self.by_id: dict[str, Entry] = {entry.id: entry for entry in self.entries}
        self.places = {entry.id: place for place, entry in enumerate(self.entries)}
        stored = [snapshot.items[entry.id] for entry in self.entries]
        self._filter = Filter.of(stored)
        self._context_only = np.array([entry.context_only for entry in stored], np.bool_)
        self._end_dates = np.array([entry.end_date or "9999-12-31" for entry in stored], "datetime64[D]")
        self._is_plain = not any(entry.context_only or entry.end_date for entry in stored)

    def allowed(self, question: Question) -> Mask | None:
        """None when all are."""
        allowed = self._filter.allowed(question)
        if self._is_plain:
            return allowed
        in_context = ~self._context_only
        in_context[[self.places[id] for id in question.offered if id in self.places]] = True
        current: Mask = in_context & (self._end_dates >= np.datetime64(today()))
        return current if allowed is None else current & allowed
