"""Takes a burst of questions, and refuses at once the part of a lasting flood that would only queue."""

import asyncio
import time
from collections.abc import Callable

from dayi_gateway import metrics
from dayi_runtime.errors import overloaded

_ALWAYS_TAKEN = 256
_LARGEST_BURST = 10_000
_BURST_SECONDS = 1


class Admission:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.waiting, self._clock = 0, clock
        self._second, self._answered, self._answered_before = 0, 0, 0
        self._crowded_since = self._crowded_last = float("-inf")

    def __enter__(self) -> None:
        # Past what was answered in the last second, a question would wait for longer than one.
        if self.waiting >= max(_ALWAYS_TAKEN, self._answered_before):
            now = self._clock()
            if now - self._crowded_last > 2 * _BURST_SECONDS:
                self._crowded_since = now
            self._crowded_last = now
            if now - self._crowded_since > _BURST_SECONDS or self.waiting >= _LARGEST_BURST:
                metrics.refused.inc()
                raise overloaded()
        self.waiting += 1

    def __exit__(self, *_: object) -> None:
        self.waiting -= 1
        if (second := int(self._clock())) != self._second:
            self._second, self._answered, self._answered_before = (
                second,
                0,
                self._answered * (second == self._second + 1),
            )
        self._answered += 1

    async def emptied(self) -> None:
        while self.waiting:
            await asyncio.sleep(0.02)
