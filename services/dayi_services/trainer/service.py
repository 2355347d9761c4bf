"""Keeps each bot's release in step with its content."""

import asyncio
import logging
import shutil
import uuid
from contextlib import suppress

from filelock import AsyncFileLock

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.encoder import catalog as encoders
from dayi_models.faq.content import Entry, all_phrasings, digest
from dayi_models.faq.release import is_intact
from dayi_models.progress import Progress
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import ServiceError, no_such_bot
from dayi_runtime.settings import Settings
from dayi_services.trainer.job import Job
from dayi_services.trainer.process import run_job

_QUIET_SECONDS = 1.0  # Edits come in bursts.
_RETRY_SECONDS = 60.0

_log = logging.getLogger(__name__)


class Trainer:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi) -> None:
        self._settings = settings
        self._knowledge = knowledge

    async def has_release(self, bot: str) -> bool:
        """Whether the bot has one that these settings can use, even if it was edited since."""
        releases = (await self._knowledge.ListReleases(pb.ListReleasesRequest(bot=bot))).releases
        return bool(releases) and self._is_usable(releases[0])

    async def train(self, bot: str, progress: Progress = lambda stage, done: None) -> bool:
        """Publishes a release of the bot as it is now. Returns False when there was no need."""
        workshop = self._settings.home / "training" / digest([bot])
        workshop.mkdir(parents=True, exist_ok=True)
        # A server and `dayi import` may both want to. Whoever comes second finds it done.
        async with AsyncFileLock(workshop / "lock"):
            content = await self._read(bot)
            entries = [Entry(entry.id, entry.question, entry.phrasings) for entry in content.entries]
            release, current = self._describe(entries), content.release
            same_encoder = current.encoder == release.encoder and self._is_usable(current)
            if not entries or (same_encoder and current.content_digest == release.content_digest):
                return False

            folder = workshop / "release"
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            previous = str(self._settings.releases / current.id) if same_encoder else None
            fields = [(entry.id, entry.question, entry.phrasings) for entry in entries]
            await run_job(
                Job(fields, release.model, release.encoder, str(folder), previous), workshop / "log.txt", progress
            )
            self._settings.releases.mkdir(exist_ok=True)
            folder.rename(self._settings.releases / release.id)
            await self._knowledge.PublishRelease(pb.PublishReleaseRequest(bot=bot, release=release))
            return True

    async def follow(self) -> None:
        """Trains, one at a time, the bots that change."""
        waiting: dict[str, None] = {}  # a queue without repeats
        changed = asyncio.Event()

        async def watch() -> None:
            async for changes in self._knowledge.WatchChanges(pb.WatchChangesRequest()):
                # Not for a new release alone: two processes with different settings would undo each other.
                waiting.update(
                    dict.fromkeys(change.bot for change in changes.bots if change.entries or change.deleted_ids)
                )
                changed.set()

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(watch())
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _RETRY_SECONDS)
                await asyncio.sleep(_QUIET_SECONDS)
                changed.clear()
                for bot in list(waiting):
                    del waiting[bot]
                    try:
                        if await self.train(bot):
                            _log.info("Bot %r has a new release.", bot)
                    except (ServiceError, OSError) as error:
                        reason = error.details() if isinstance(error, ServiceError) else error
                        _log.warning(
                            "Bot %r could not be trained, and answers without its newest release. %s", bot, reason
                        )
                        waiting[bot] = None

    async def _read(self, bot: str) -> pb.BotChange:
        changes = await anext(aiter(self._knowledge.WatchChanges(pb.WatchChangesRequest(bot=bot))))
        if not changes.bots:
            raise no_such_bot(bot)
        return changes.bots[0]

    def _describe(self, entries: list[Entry]) -> pb.Release:
        return pb.Release(
            id=uuid.uuid4().hex,
            content_digest=digest(sorted(f"{entry.fingerprint} {entry.id}" for entry in entries)),
            model=self._settings.model,
            encoder=encoders.choose(self._settings.model, self._settings.encoder, all_phrasings(entries)),
        )

    def _is_usable(self, release: pb.Release) -> bool:
        return (
            release.model == self._settings.model
            and (not release.encoder or self._settings.encoder in (None, release.encoder))
            and (not release.encoder or encoders.is_ready(release.encoder))
            and is_intact(self._settings.releases / release.id)
        )
