"""Loads each reader once, converting it first if the cache lacks it or has it damaged."""

import asyncio
import logging
import os
import sys

from dayi_models.reading import catalog
from dayi_models.reading.reader import Reader
from dayi_runtime.errors import ServiceError, unavailable
from dayi_runtime.settings import Settings
from dayi_runtime.workers import Workers
from dayi_services.jobs.messages import ReaderJob
from dayi_services.jobs.process import run_job

_RETRY_SECONDS = 30
_MOST_JOBS = 200

_log = logging.getLogger(__name__)


class Readers:
    def __init__(self, settings: Settings) -> None:
        self._log = settings.home / "reader-log.txt"
        self._loading: dict[str, asyncio.Task[Reader]] = {}
        self.workers = Workers("reader", _MOST_JOBS, bool(settings.triton_url), _give_way)

    async def get(self, name: str) -> Reader:
        if name not in self._loading:
            self._loading[name] = asyncio.create_task(self._load(name))
        return await asyncio.shield(self._loading[name])  # A caller who gives up does not stop a download.

    async def _load(self, name: str) -> Reader:
        try:
            if not await asyncio.to_thread(catalog.is_ready, name):
                _log.info("Downloading and converting a reader. This happens once.")
                await run_job(ReaderJob(name), self._log, lambda stage, done: None)
            # In a worker, so that the network's own threads take on its priority.
            return await self.workers.run(lambda: Reader.load(catalog.folder_of(name)))
        except Exception as error:  # ONNX Runtime and tokenizers share no narrower base.
            asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._loading.pop, name)
            message = error.details() if isinstance(error, ServiceError) else f"The reader cannot be loaded: {error}"
            _log.warning("%s", message)
            raise unavailable(message or "") from error


def _give_way() -> None:
    """Reading takes a hundred times as long as an FAQ answer, which should not queue behind it for a core."""
    if sys.platform == "linux":  # Elsewhere a priority belongs to the whole process.
        os.nice(8)
