"""Keeps each bot's release in step with its content."""

import asyncio
import logging
import shutil
import uuid
from contextlib import suppress

from filelock import AsyncFileLock

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.encoder import catalog as encoders
from dayi_models.faq.content import digest
from dayi_models.progress import Progress
from dayi_models.reading import catalog as readers
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings
from dayi_services.jobs.messages import ReaderJob
from dayi_services.jobs.process import run_job
from dayi_services.trainer.content import Content, read_part
from dayi_services.trainer.plans import PLANNERS

_QUIET_SECONDS = 1.0  # Edits come in bursts.
_RETRY_SECONDS = 60.0

_log = logging.getLogger(__name__)


class Trainer:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi) -> None:
        self._settings = settings
        self._knowledge = knowledge

    async def train(self, bot: str, progress: Progress, only_if_unusable: bool = False) -> None:
        """With `only_if_unusable`, a release that these settings can use is kept even if it lags behind edits."""
        releases = (await self._knowledge.ListReleases(pb.ListReleasesRequest(bot=bot))).releases
        newest = {release.part: release for release in reversed(releases)}
        for part in PLANNERS:
            if not (only_if_unusable and part in newest and self._is_usable(newest[part])):
                await self._train_part(bot, part, progress)

    async def follow(self) -> None:
        """Trains, one at a time, the parts that change."""
        waiting: dict[tuple[str, str], None] = {}  # a queue without repeats
        changed = asyncio.Event()

        async def watch(part: str) -> None:
            pairs: dict[str, int] = {}  # by bot, the revision of its labelled pairs
            async for changes in self._knowledge.WatchChanges(pb.WatchChangesRequest(part=part)):
                for change in changes.bots:
                    labelled = change.other_parts.get("pairs", 0) if part == "threads" else 0
                    # Not for a new release alone: two processes with different settings would undo each other.
                    if change.changes or labelled != pairs.get(change.bot, 0):
                        waiting[change.bot, part], pairs[change.bot] = None, labelled
                changed.set()

        async with asyncio.TaskGroup() as tasks:
            for part in PLANNERS:
                tasks.create_task(watch(part))
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _RETRY_SECONDS)
                await asyncio.sleep(_QUIET_SECONDS)
                changed.clear()
                for bot, part in list(waiting):
                    del waiting[bot, part]
                    try:
                        if await self._train_part(bot, part, lambda stage, done: None):
                            _log.info("Bot %r has a new release of its %s.", bot, part)
                    except (ServiceError, OSError) as error:
                        reason = error.details() if isinstance(error, ServiceError) else error
                        _log.warning(
                            "Bot %r could not be trained, and answers without its newest release. %s", bot, reason
                        )
                        waiting[bot, part] = None

    async def _train_part(self, bot: str, part: str, progress: Progress) -> bool:
        """Publishes a release of the part as it is now. Returns False when there was no need."""
        workshop = self._settings.home / "training" / digest([bot, part])
        workshop.mkdir(parents=True, exist_ok=True)
        # A server and `dayi import` may both want to. Whoever comes second finds it done.
        async with AsyncFileLock(workshop / "lock"):
            change, revision = await read_part(self._knowledge, bot, part)
            is_usable = bool(change.release.id) and self._is_usable(change.release)
            content = Content(change, revision, is_usable, self._settings, self._knowledge, workshop)
            if not (plan := await PLANNERS[part].plan(content)):
                return False
            for reader in plan.readers:
                if not readers.is_ready(reader):
                    await run_job(ReaderJob(reader), workshop / "log.txt", progress)
            job, current = plan.job, change.release
            same_encoder = is_usable and current.encoder == job.encoder
            if same_encoder and current.content_digest == plan.content_digest:
                return False

            folder = workshop / "release"
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            job.folder, job.previous = str(folder), str(self._settings.releases / current.id) if same_encoder else None
            await run_job(job, workshop / "log.txt", progress)
            release = pb.Release(
                id=uuid.uuid4().hex,
                part=part,
                content_digest=plan.content_digest,
                content_revision=revision,
                model=self._settings.model,
                encoder=job.encoder,
            )
            self._settings.releases.mkdir(exist_ok=True)
            folder.rename(self._settings.releases / release.id)
            await self._knowledge.PublishRelease(pb.PublishReleaseRequest(bot=bot, release=release))
            return True

    def _is_usable(self, release: pb.Release) -> bool:
        return (
            release.model == self._settings.model
            and (not release.encoder or self._settings.encoder in (None, release.encoder))
            and (not release.encoder or encoders.is_ready(release.encoder))
            and PLANNERS[release.part].is_intact(self._settings.releases / release.id)
        )
