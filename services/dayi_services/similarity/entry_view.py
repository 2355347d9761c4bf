"""One bot's entries, as the similarity service holds them. Nothing is loaded until they are first searched."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from dayi.v1.entry_pb2 import Entry
from dayi_models.arrays import Floats
from dayi_models.faq.release import load_phrasings
from dayi_models.similarity.judge import Judge
from dayi_models.similarity.space import Space
from dayi_models.text.normalize import fold
from dayi_runtime.replica import Snapshot
from dayi_runtime.settings import Settings
from dayi_services.filters import Filter
from dayi_services.loading import load_release
from dayi_services.similarity.shelves import Stored, Table
from dayi_services.spaces import ready_space


class EntryView:
    def __init__(self, settings: Settings, snapshot: Snapshot[Entry], _previous: EntryView | None) -> None:
        self._settings, self._release = settings, snapshot.release
        self._entries = {id: entry for id, entry in snapshot.items.items() if not entry.refusal}

    def table(self, taught: Judge | None) -> Table | None:
        """`taught` judges the entries too, if it has the same encoder."""
        if not self._entries:
            return None
        space, items, vectors, filter = self._loaded
        return Table(taught if taught and taught.space is space else Judge(space), items, vectors, filter)

    @cached_property
    def _loaded(self) -> tuple[Space, list[list[Stored]], Floats, Filter]:
        entries = [entry for _, entry in sorted(self._entries.items())]
        items = [
            [Stored(entry.id, "entry", entry.question, text) for text in (entry.question, *entry.phrasings)]
            for entry in entries
        ]
        texts = [stored.wording for item in items for stored in item]
        space = ready_space(self._settings, texts)
        known = self._released_vectors(space)
        new = [text for text in texts if text not in known]
        known = {**known, **dict(zip(new, space.vectors(list(map(fold, new))), strict=True))}
        return space, items, np.array([known[text] for text in texts]), Filter.of(entries)

    def _released_vectors(self, space: Space) -> Mapping[str, Floats]:
        if not self._release or self._release.encoder != space.name:
            return {}
        phrasings = load_release(load_phrasings, self._settings.releases, self._release) or {}
        return {text: vector for text, (_, vector) in phrasings.items() if vector is not None}
