"""Keeps a service's view of each bot's threads in step with the knowledge service.

A replica would hold every thread in memory. Here the release holds nearly all of them, and only the changes since are
fetched, when a request first needs them.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.question_pb2 import Question
from dayi.v1.thread_pb2 import Thread
from dayi_models.arrays import Mask
from dayi_models.encoder.catalog import is_ready
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import no_such_bot, unavailable
from dayi_runtime.replica import Follower
from dayi_services.archive.release import Listing, Manifest
from dayi_services.loading import load_release

_log = logging.getLogger(__name__)


class Released:
    def __init__(self, folder: Path) -> None:
        if not Manifest.is_intact(folder):
            raise ValueError("Its files are damaged, or of another format.")
        self.folder, self.manifest, self.listing = folder, Manifest.load(folder), Listing(folder)
        if self.manifest.encoder and not is_ready(self.manifest.encoder):
            raise ValueError("Its encoder is not in the cache.")


@dataclass(frozen=True)
class Archive:
    released: Released | None
    changes: Mapping[str, Thread | None]  # since the release, by id; None for a deleted thread

    @cached_property
    def recent(self) -> list[Thread]:
        return [thread for thread in self.changes.values() if thread]

    @cached_property
    def current(self) -> Mask | None:
        """Which of the release's threads are unchanged. None when all are."""
        if not self.released or not self.changes:
            return None
        listing = self.released.listing
        current = np.ones(len(listing.ids), np.bool_)
        current[[place for id in self.changes if (place := listing.place(id)) is not None]] = False
        return current

    def question(self, id: str) -> str | None:
        """None when there is no such thread."""
        if id in self.changes or not self.released:
            return thread.question if (thread := self.changes.get(id)) else None
        place = self.released.listing.place(id)
        return None if place is None else self.released.listing.questions[place]

    def allowed(self, question: Question) -> Mask | None:
        """Which of the release's threads are unchanged and pass the question's filter."""
        allowed = self.released.listing.filter.allowed(question) if self.released else None
        if allowed is None or self.current is None:
            return self.current if allowed is None else allowed
        return allowed & self.current


@dataclass(frozen=True)
class _State:
    release_id: str
    release_revision: int
    revision: int  # at or after the last change to the threads


class Archives[View](Follower):
    def __init__(
        self, releases: Path, knowledge: KnowledgeApi, build: Callable[[Archive, View | None], View], only: str = ""
    ) -> None:
        """`build` makes a bot's view from its archive and its last view. It runs off the event loop."""
        super().__init__(knowledge, pb.WatchChangesRequest(bot=only, part="threads"), self._note)
        self._releases, self._build = releases, build
        self._wanted: dict[str, _State] = {}
        self._held: dict[str, tuple[_State, Archive, View]] = {}
        self._catching_up: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @property
    def bots(self) -> list[str]:
        return list(self._wanted)

    async def _note(self, changes: pb.WatchChangesResponse) -> None:
        for bot in changes.deleted_bots:
            self._wanted.pop(bot, None)
            async with self._catching_up[bot]:  # A load that is under way would put the threads back.
                self._held.pop(bot, None)
        for change in changes.bots:
            before = self._wanted.get(change.bot)
            if not before or change.changes or change.release.id != before.release_id:
                self._wanted[change.bot] = _State(change.release.id, change.release.content_revision, changes.revision)

    async def view(self, bot: str, revision: int = 1) -> View:
        """As the bot was at `revision` or later."""
        await self.reach(revision)
        wanted = self._wanted_of(bot)
        if bot in self._held and self._held[bot][0] == wanted:
            return self._held[bot][2]
        return await asyncio.shield(self._catch_up(bot))  # A caller who gives up does not waste the work.

    def _wanted_of(self, bot: str) -> _State:
        if bot not in self._wanted:
            raise no_such_bot(bot)
        return self._wanted[bot]

    async def _catch_up(self, bot: str) -> View:
        async with self._catching_up[bot]:
            held, archive, view = self._held.get(bot, (None, None, None))
            if held != (wanted := self._wanted_of(bot)):
                if held and archive and held.release_id == wanted.release_id:
                    released, changes, after = archive.released, dict(archive.changes), held.revision
                else:
                    release = pb.Release(id=wanted.release_id)
                    released = (
                        await asyncio.to_thread(load_release, Released, self._releases, release) if release.id else None
                    )
                    changes, after = {}, wanted.release_revision if released else 0
                request = pb.ReadThreadChangesRequest(bot=bot, after_revision=after, last_revision=wanted.revision)
                async for piece in self._knowledge.ReadThreadChanges(request):
                    changes |= {thread.id: thread for thread in piece.threads} | dict.fromkeys(piece.deleted_ids)
                held, archive = wanted, Archive(released, changes)
                try:
                    view = await asyncio.to_thread(self._build, archive, view)
                except Exception as error:  # FAISS, ONNX Runtime and NumPy share no narrower base.
                    _log.warning("The threads of bot %r cannot be loaded: %s", bot, error)
                    raise unavailable("The bot's threads cannot be loaded.") from error
                self._held[bot] = held, archive, view
            return self._held[bot][2]
