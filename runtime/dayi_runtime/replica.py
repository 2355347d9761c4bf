"""Keeps a process's own view of each bot in step with the knowledge service."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from dayi.v1.entry_pb2 import Entry
from dayi.v1.knowledge_pb2 import BotChange, Release, WatchChangesRequest
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import no_such_bot

View = TypeVar("View")


@dataclass(frozen=True)
class Snapshot:
    entries: Mapping[str, Entry]
    changed: frozenset[str]  # ids that are new or differ since the snapshot before
    release: Release | None


class Replica(Generic[View]):
    def __init__(self, knowledge: KnowledgeApi, build: Callable[[Snapshot, View | None], View], only: str = "") -> None:
        """`build` makes a bot's view from its content and its last view. It runs off the event loop."""
        self._knowledge = knowledge
        self._build = build
        self._only = only
        self._entries: dict[str, dict[str, Entry]] = {}
        self._views: dict[str, View] = {}
        self._revision = 0
        self._advanced = asyncio.Condition()

    def __getitem__(self, bot: str) -> View:
        if bot not in self._views:
            raise no_such_bot(bot)
        return self._views[bot]

    async def follow(self) -> None:
        request = WatchChangesRequest(after_revision=self._revision, bot=self._only)
        async for changes in self._knowledge.WatchChanges(request):
            for change in changes.bots:
                # One assignment swaps the view, so a question sees all of a change or none of it.
                self._views[change.bot] = await asyncio.to_thread(self._apply, change)
            async with self._advanced:
                self._revision = changes.revision
                self._advanced.notify_all()

    async def reach(self, revision: int = 1) -> None:
        """Waits until the views show a revision. Every database has revision 1."""
        async with self._advanced:
            await self._advanced.wait_for(lambda: self._revision >= revision)

    def _apply(self, change: BotChange) -> View:
        changed = {entry.id: entry for entry in change.entries}
        entries = self._entries[change.bot] = self._entries.get(change.bot, {}) | changed
        for id in change.deleted_ids:
            entries.pop(id, None)
        snapshot = Snapshot(entries, frozenset(changed), change.release if change.HasField("release") else None)
        return self._build(snapshot, self._views.get(change.bot))
