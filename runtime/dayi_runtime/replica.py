"""Keeps a process's own view of each bot in step with the knowledge service."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from grpc.aio import AioRpcError

from dayi.v1.bot_pb2 import BotRules
from dayi.v1.knowledge_pb2 import BotChange, Release, WatchChangesRequest, WatchChangesResponse
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import no_such_bot, unavailable

_PATIENCE = 6  # failures in a row, which leaves time to move to another replica

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot[Item]:
    items: Mapping[str, Item]
    changed: frozenset[str]  # ids that are new or differ since the snapshot before
    release: Release | None
    specialist: Release | None = None


class Reached:
    """The revision that a follower has come to."""

    def __init__(self) -> None:
        self.revision = 0
        self._obstacle: AioRpcError | None = None
        self._moved = asyncio.Condition()

    async def advance(self, revision: int) -> None:
        async with self._moved:
            self.revision, self._obstacle = max(self.revision, revision), None
            self._moved.notify_all()

    async def stall(self, obstacle: AioRpcError) -> None:
        """Until the next advance, those who wait for one are told why there is none."""
        async with self._moved:
            self._obstacle = obstacle
            self._moved.notify_all()

    async def reach(self, revision: int = 1) -> None:
        """Every database has revision 1."""
        if self.revision < (revision := max(revision, 1)):
            async with self._moved:
                await self._moved.wait_for(lambda: self.revision >= revision or self._obstacle)
                if self.revision < revision and self._obstacle:
                    raise unavailable(self._obstacle.details() or "")


class Follower(Reached):
    def __init__(
        self,
        knowledge: KnowledgeApi,
        request: WatchChangesRequest,
        take: Callable[[WatchChangesResponse], Awaitable[None]],
    ) -> None:
        """When `take` fails for want of another service, it is given the same changes again."""
        super().__init__()
        self._knowledge, self._request, self._take = knowledge, request, take

    async def follow(self) -> None:
        failures = 0
        while True:
            self._request.after_revision = self.revision
            try:
                async for changes in self._knowledge.WatchChanges(self._request):
                    await self._take(changes)
                    await self.advance(changes.revision)
                    failures = 0
            except AioRpcError as error:
                failures += 1
                if failures == _PATIENCE:
                    _log.warning("Changes to %s cannot be followed. %s", self._request.part, error.details())
                    await self.stall(error)
                await asyncio.sleep(min(1, 0.1 * failures))


class Replica[Item, View](Follower):
    def __init__(
        self,
        knowledge: KnowledgeApi,
        build: Callable[[Snapshot[Item], View | None], View],
        only: str = "",
        part: str = "entries",
    ) -> None:
        """`build` makes a bot's view from one part of its content and its last view. It runs off the event loop."""
        super().__init__(knowledge, WatchChangesRequest(bot=only, part=part), self._take_all)
        self._build, self._part = build, part
        self._snapshots: dict[str, Snapshot[Item]] = {}
        self._views: dict[str, View] = {}
        # By bot: the revision of each other part that has content.
        self.other_parts: dict[str, dict[str, int]] = {}
        self.rules: dict[str, BotRules] = {}

    def __getitem__(self, bot: str) -> View:
        if bot not in self._views:
            raise no_such_bot(bot)
        return self._views[bot]

    @property
    def bots(self) -> list[str]:
        return list(self._views)

    async def latest(self, bot: str, known_since: int) -> View:
        """Waits only for a bot that is too new to have been heard of."""
        if bot not in self._views:
            await self.reach(known_since)
        return self[bot]

    async def _take_all(self, changes: WatchChangesResponse) -> None:
        for bot in changes.deleted_bots:
            for held in (self._views, self._snapshots, self.other_parts, self.rules):
                held.pop(bot, None)
        for change in changes.bots:
            self.other_parts[change.bot], self.rules[change.bot] = dict(change.other_parts), change.rules
            # One assignment swaps the view, so a question sees all of a change or none of it.
            self._views[change.bot] = await asyncio.to_thread(self._apply, change)

    def _apply(self, change: BotChange) -> View:
        before = self._snapshots.get(change.bot)
        changed = {item.id: item for item in getattr(change, self._part)}
        release, specialist = (one if one.id else None for one in (change.release, change.specialist))
        is_edited = changed or change.deleted_ids
        if before and not is_edited and (release, specialist) == (before.release, before.specialist):
            return self._views[change.bot]  # The change was to another part.
        items = {**(before.items if before else {}), **changed}
        for id in change.deleted_ids:
            items.pop(id, None)
        snapshot = Snapshot(items, frozenset(changed), release, specialist)
        view = self._build(snapshot, self._views.get(change.bot))
        self._snapshots[change.bot] = snapshot
        return view
