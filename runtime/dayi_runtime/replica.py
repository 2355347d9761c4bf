"""Keeps a process's own view of each bot in step with the knowledge service."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from dayi.v1.knowledge_pb2 import BotChange, Release, WatchChangesRequest
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import no_such_bot

Item = TypeVar("Item")
View = TypeVar("View")


@dataclass(frozen=True)
class Snapshot(Generic[Item]):
    items: Mapping[str, Item]
    changed: frozenset[str]  # ids that are new or differ since the snapshot before
    release: Release | None


class Reached:
    """The revision that a follower has come to."""

    def __init__(self) -> None:
        self.revision = 0
        self._advanced = asyncio.Condition()

    async def advance(self, revision: int) -> None:
        async with self._advanced:
            self.revision = max(self.revision, revision)
            self._advanced.notify_all()

    async def reach(self, revision: int = 1) -> None:
        """Every database has revision 1."""
        if self.revision < (revision := max(revision, 1)):
            async with self._advanced:
                await self._advanced.wait_for(lambda: self.revision >= revision)


class Replica(Reached, Generic[Item, View]):
    def __init__(
        self,
        knowledge: KnowledgeApi,
        build: Callable[[Snapshot[Item], View | None], View],
        only: str = "",
        part: str = "entries",
    ) -> None:
        """`build` makes a bot's view from one part of its content and its last view. It runs off the event loop."""
        super().__init__()
        self._knowledge = knowledge
        self._build = build
        self._only, self._part = only, part
        self._snapshots: dict[str, Snapshot[Item]] = {}
        self._views: dict[str, View] = {}
        # By bot: the revision of each other part that has content.
        self.other_parts: dict[str, dict[str, int]] = {}

    def __getitem__(self, bot: str) -> View:
        if bot not in self._views:
            raise no_such_bot(bot)
        return self._views[bot]

    async def follow(self) -> None:
        request = WatchChangesRequest(after_revision=self.revision, bot=self._only, part=self._part)
        async for changes in self._knowledge.WatchChanges(request):
            for change in changes.bots:
                self.other_parts[change.bot] = dict(change.other_parts)
                # One assignment swaps the view, so a question sees all of a change or none of it.
                self._views[change.bot] = await asyncio.to_thread(self._apply, change)
            await self.advance(changes.revision)

    def _apply(self, change: BotChange) -> View:
        before = self._snapshots.get(change.bot)
        changed = {item.id: item for item in getattr(change, self._part)}
        release = change.release if change.HasField("release") else None
        if before and not changed and not change.deleted_ids and release == before.release:
            return self._views[change.bot]  # The change was to another part.
        items = {**(before.items if before else {}), **changed}
        for id in change.deleted_ids:
            items.pop(id, None)
        snapshot = self._snapshots[change.bot] = Snapshot(items, frozenset(changed), release)
        return self._build(snapshot, self._views.get(change.bot))
