"""Threads for a service's slow work, behind a queue that refuses what it could not reach in time."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

from dayi_runtime.errors import overloaded

_ON_TRITON = 32  # Threads mostly wait for it, and it needs several requests to make a batch.


class Workers:
    def __init__(self, name: str, most_jobs: int, on_triton: bool, prepare: Callable[[], None] | None = None) -> None:
        self._pool = ThreadPoolExecutor(_ON_TRITON if on_triton else os.process_cpu_count(), name, prepare)
        self._room = most_jobs

    async def run[Result](self, job: Callable[[], Result]) -> Result:
        """A job that has not started is dropped when its caller gives up."""
        if not self._room:
            raise overloaded()
        self._room -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, copy_context().run, job)
        finally:
            self._room += 1
