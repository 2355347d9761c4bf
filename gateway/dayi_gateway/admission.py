"""Takes a burst of questions, and refuses at once the part of a lasting flood that would only queue."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dayi_gateway import metrics
from dayi_runtime.errors import overloaded

_ALWAYS_TAKEN = 256
_LARGEST_BURST = 10_000
_BEHIND_SECONDS = 1


class Admission:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting: OrderedDict[object, float] = OrderedDict()  # since when

    @contextmanager
    def admitted(self) -> Iterator[None]:
        now, waiting = self._clock(), self._waiting
        if len(waiting) >= _ALWAYS_TAKEN and (
            now - next(iter(waiting.values())) > _BEHIND_SECONDS or len(waiting) >= _LARGEST_BURST
        ):
            metrics.refused.inc()
            raise overloaded()
        waiting[ticket := object()] = now
        try:
            yield
        finally:
            del waiting[ticket]

    async def emptied(self) -> None:
        while self._waiting:
            await asyncio.sleep(0.02)
