"""Loads the models that improve a search, but that it can do without."""

import asyncio
import logging
import time
from collections.abc import Callable
from pathlib import Path

from dayi_runtime.errors import reason_of
from dayi_runtime.workers import Workers
from dayi_services.jobs.messages import Job
from dayi_services.jobs.process import run_job

_RETRY_SECONDS = 600

_log = logging.getLogger(__name__)


class OptionalModels[Model]:
    def __init__(
        self,
        is_ready: Callable[[str], bool],
        job: Callable[[str], Job],
        load: Callable[[str], Model],
        workers: Workers,
        log: Path,
    ) -> None:
        self._is_ready, self._job, self._open, self._workers, self._log = is_ready, job, load, workers, log
        self._loaded: dict[str, Model] = {}
        self._tries: dict[str, tuple[asyncio.Task[None], float]] = {}  # the latest for each, and when it began
        self._failed: set[str] = set()

    async def get(self, name: str) -> Model | None:
        """A caller waits for the first try alone, so that a machine that is offline still answers quickly."""
        if name not in self._loaded:
            task, began = self._tries.get(name, (None, 0))
            if task is None or (task.done() and time.monotonic() - began > _RETRY_SECONDS):
                self._tries[name] = (task := asyncio.create_task(self._load(name))), time.monotonic()
            if name not in self._failed:
                await asyncio.shield(task)
        return self._loaded.get(name)

    async def _load(self, name: str) -> None:
        try:
            if not await asyncio.to_thread(self._is_ready, name):
                _log.info("Downloading and converting %s. This happens once.", name)
                await run_job(self._job(name), self._log, lambda stage, done: None)
            self._loaded[name] = await self._workers.run(lambda: self._open(name))
        except Exception as error:  # ONNX Runtime and tokenizers share no narrower base.
            self._failed.add(name)
            _log.warning("Documents are searched without %s: %s", name, reason_of(error))
