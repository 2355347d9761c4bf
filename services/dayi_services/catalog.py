"""A bot's entries as the classifier and the matcher both hold them."""

from weakref import WeakValueDictionary

from dayi.v1 import entry_pb2
from dayi_models.faq.content import Entry
from dayi_runtime.replica import Snapshot
from dayi_services.filters import Filter

_in_use: WeakValueDictionary[tuple[str, str, str], Entry] = WeakValueDictionary()


def _share(entry: Entry) -> Entry:
    """Services in one process hold the same object, so that its profile is worked out once."""
    return _in_use.setdefault((entry.id, entry.question, entry.fingerprint), entry)


class Catalog:
    def __init__(self, snapshot: Snapshot[entry_pb2.Entry], previous: "Catalog | None") -> None:
        kept = previous.by_id if previous else {}
        self.entries = [
            _share(Entry(id, entry.question, entry.phrasings)) if id in snapshot.changed else kept[id]
            for id, entry in sorted(snapshot.items.items())
        ]
        self.by_id: dict[str, Entry] = {entry.id: entry for entry in self.entries}
        self.places = {entry.id: place for place, entry in enumerate(self.entries)}
        self.allowed = Filter.of([snapshot.items[entry.id] for entry in self.entries]).allowed
