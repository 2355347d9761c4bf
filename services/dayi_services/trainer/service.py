"""Keeps each bot's release in step with its content."""

import asyncio
import logging
import shutil
import uuid
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, repeat

from grpc import StatusCode
from prometheus_client import Counter

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.encoder import catalog as encoders
from dayi_models.progress import Progress
from dayi_runtime.apis import SPECIALIST, KnowledgeApi
from dayi_runtime.errors import ServiceError, reason_of
from dayi_runtime.settings import Settings
from dayi_services import training_folders
from dayi_services.trainer.building import build_part, build_specialist
from dayi_services.trainer.content import Content, read_changes, read_part
from dayi_services.trainer.leases import work_on
from dayi_services.trainer.plans import PLANNERS

_POLL_SECONDS = 0.5

_log = logging.getLogger(__name__)
_jobs = Counter("dayi_training_jobs", "Jobs that ended in a release or a failure", ["outcome"])


class Trainer:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi) -> None:
        self._settings = settings
        self._knowledge = knowledge
        self._spoilt: set[str] = set()  # ids of releases

    async def train(self, bot: str, progress: Progress, only_if_unusable: bool = False) -> None:
        """With `only_if_unusable`, a release that these settings can use is kept even if it lags behind edits."""
        for part in PLANNERS:
            change, _ = await read_part(self._knowledge, bot, part, count_only=True)
            if _has_content(change, part) and not (only_if_unusable and self._is_usable(change.release)):
                try:
                    await self._see_to(bot, part, progress)
                except ServiceError as error:
                    if not (only_if_unusable and change.release.id in self._spoilt):
                        raise
                    # An encoder that cannot be converted again just now is no reason to stop every bot.
                    _log.warning("Bot %r matches its %s by words alone. %s", bot, part, reason_of(error))

    async def tune(self, bot: str, progress: Progress) -> None:
        """After `train`, which leaves this to the queue."""
        await self._see_to(bot, SPECIALIST, progress)

    async def run(self) -> None:
        """Trains what these settings cannot use, and then takes jobs from the queue. No edit waits for a specialist."""
        while (unusable := await self._unusable()) is None:
            await asyncio.sleep(_POLL_SECONDS)
        slow = () if self._settings.quick else repeat(pb.ClaimJobRequest(part=SPECIALIST))
        await asyncio.gather(self._take(chain(unusable, repeat(pb.ClaimJobRequest()))), self._take(slow))

    async def _see_to(self, bot: str, part: str, progress: Progress) -> None:
        """A server and `dayi import` may both want to. Whoever comes second finds it done."""
        while await self._claim_and_train(pb.ClaimJobRequest(bot=bot, part=part), progress) is None:
            await asyncio.sleep(_POLL_SECONDS)

    async def _take(self, requests: Iterable[pb.ClaimJobRequest]) -> None:
        for request in requests:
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
                folder = training_folders.folder_of(self._settings, job.bot, job.part) / job.lease
                shutil.rmtree(folder, ignore_errors=True)  # If its bot has been deleted, no later job will.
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
        site = training_folders.folder_of(self._settings, bot, part)
        for abandoned in site.glob("*/"):
            shutil.rmtree(abandoned, ignore_errors=True)
        change, revision = await read_part(self._knowledge, bot, "entries" if part == SPECIALIST else part)
        content = Content(
            change, revision, self._is_usable(change.release), self._settings, self._knowledge, site / claimed.lease
        )
        content.folder.mkdir(parents=True)
        if not (
            plan := await (
                build_specialist(content, progress) if part == SPECIALIST else build_part(part, content, progress)
            )
        ):
            return False
        release = pb.Release(
            id=uuid.uuid4().hex,
            part=part,
            content_digest=plan.content_digest,
            content_revision=revision,
            model=self._settings.model,
            encoder=plan.job.encoder,
        )
        self._settings.releases.mkdir(exist_ok=True)
        content.folder.rename(self._settings.releases / release.id)
        then_tune = part == "entries" and not self._settings.quick
        try:
            await self._knowledge.PublishRelease(
                pb.PublishReleaseRequest(bot=bot, release=release, lease=claimed.lease, then_tune=then_tune)
            )
        except ServiceError as error:
            if error.code() in (StatusCode.ABORTED, StatusCode.NOT_FOUND):  # After any other, it may be published.
                shutil.rmtree(self._settings.releases / release.id, ignore_errors=True)
            raise
        return True

    def _is_usable(self, release: pb.Release) -> bool:
        """Converting its encoder again is not enough: services that did without it wait for a new release."""
        if release.encoder and not encoders.is_ready(release.encoder):
            self._spoilt.add(release.id)
        return (
            bool(release.id)
            and release.id not in self._spoilt
            and release.model == self._settings.model
            and (not release.encoder or self._settings.encoder in (None, release.encoder))
            and PLANNERS[release.part].is_intact(self._settings.releases / release.id)
        )


def _has_content(change: pb.BotChange, part: str) -> bool:
    return bool(change.changes or (part == "threads" and "pairs" in change.other_parts))
