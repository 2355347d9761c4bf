"""Keeps each bot's release in step with its content."""

import asyncio
import logging
import shutil
import uuid
from contextlib import suppress
from functools import partial
from itertools import chain, repeat

from grpc import StatusCode
from prometheus_client import Counter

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
from dayi_services.trainer.content import Content, read_changes, read_part
from dayi_services.trainer.leases import reason_of, work_on
from dayi_services.trainer.plans import PLANNERS

_POLL_SECONDS = 0.5

_log = logging.getLogger(__name__)
_jobs = Counter("dayi_training_jobs", "Jobs that ended in a release or a failure", ["outcome"])


class Trainer:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi) -> None:
        self._settings = settings
        self._knowledge = knowledge

    async def train(self, bot: str, progress: Progress, only_if_unusable: bool = False) -> None:
        """With `only_if_unusable`, a release that these settings can use is kept even if it lags behind edits."""
        for part in PLANNERS:
            change, _ = await read_part(self._knowledge, bot, part, count_only=True)
            if _has_content(change, part) and not (only_if_unusable and self._is_usable(change.release)):
                # A server and `dayi import` may both want to. Whoever comes second finds it done.
                while await self._claim_and_train(pb.ClaimJobRequest(bot=bot, part=part), progress) is None:
                    await asyncio.sleep(_POLL_SECONDS)

    async def run(self) -> None:
        """Trains what these settings cannot use, and then takes jobs from the queue, one at a time."""
        while (unusable := await self._unusable()) is None:
            await asyncio.sleep(_POLL_SECONDS)
        for request in chain(unusable, repeat(pb.ClaimJobRequest())):
            with suppress(ServiceError, OSError):  # It has been logged, and the job is still queued.
                if await self._claim_and_train(request, None) is not None:
                    continue
            await asyncio.sleep(_POLL_SECONDS)

    async def _unusable(self) -> list[pb.ClaimJobRequest] | None:
        """None when the knowledge service is down."""
        try:
            return [
                pb.ClaimJobRequest(bot=change.bot, part=part)
                for part in PLANNERS
                for change in (await read_changes(self._knowledge, part=part, count_only=True)).bots
                if _has_content(change, part) and not self._is_usable(change.release)
            ]
        except ServiceError:
            return None

    async def _claim_and_train(self, request: pb.ClaimJobRequest, progress: Progress | None) -> bool | None:
        """Whether it published, or None when the job is not this trainer's. Without `progress`, it logs."""
        if not (job := (await self._knowledge.ClaimJob(request)).job).lease:
            return None
        try:
            published = await work_on(self._knowledge, job, partial(self._train_part, job), progress)
        except (ServiceError, OSError) as error:
            if isinstance(error, ServiceError) and error.code() == StatusCode.ABORTED:
                return None
            if not progress:
                _jobs.labels("failed").inc()
                reason = reason_of(error)
                _log.warning("Bot %r could not be trained, and answers without its newest release. %s", job.bot, reason)
            raise
        if published and not progress:
            _jobs.labels("published").inc()
            _log.info("Bot %r has a new release of its %s.", job.bot, job.part)
        return published

    async def _train_part(self, claimed: pb.Job, progress: Progress) -> bool:
        """Publishes a release of the part as it is now. Returns False when there was no need."""
        bot, part = claimed.bot, claimed.part
        site = self._settings.home / "training" / digest([bot, part])
        for abandoned in site.glob("*/"):
            shutil.rmtree(abandoned, ignore_errors=True)
        (workshop := site / claimed.lease).mkdir(parents=True)
        change, revision = await read_part(self._knowledge, bot, part)
        current, is_usable = change.release, self._is_usable(change.release)
        content = Content(change, revision, is_usable, self._settings, self._knowledge, workshop)
        if not (plan := await PLANNERS[part].plan(content)):
            return False
        for reader in plan.readers:
            if not readers.is_ready(reader):
                await run_job(ReaderJob(reader), site / "log.txt", progress)
        job, same_encoder = plan.job, is_usable and current.encoder == plan.job.encoder
        if same_encoder and current.content_digest == plan.content_digest:
            return False

        (folder := workshop / "release").mkdir()
        job.folder, job.previous = str(folder), str(self._settings.releases / current.id) if same_encoder else None
        await run_job(job, site / "log.txt", progress)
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
        await self._knowledge.PublishRelease(pb.PublishReleaseRequest(bot=bot, release=release, lease=claimed.lease))
        return True

    def _is_usable(self, release: pb.Release) -> bool:
        return (
            bool(release.id)
            and release.model == self._settings.model
            and (not release.encoder or self._settings.encoder in (None, release.encoder))
            and (not release.encoder or encoders.is_ready(release.encoder))
            and PLANNERS[release.part].is_intact(self._settings.releases / release.id)
        )


def _has_content(change: pb.BotChange, part: str) -> bool:
    return bool(change.changes or (part == "threads" and "pairs" in change.other_parts))
