"""Joins calls that arrive together into one. A lone caller never waits for company."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from dayi_runtime import limits

LINGER_SECONDS = 0.05  # for a call to another process, which costs as much as a dozen easy questions


class Batcher[Item, Result]:
    def __init__(self, call: Callable[[str, list[Item]], Awaitable[Sequence[Result]]], linger: float = 0) -> None:
        """`call` takes a bot's name and its items, and returns a result for each.

        While a call is under way, the next batch fills until that returns, or for `linger` seconds at most.
        """
        self._call, self._linger = call, linger
        self._open: dict[str, list[tuple[Item, asyncio.Future[Result]]]] = {}
        self._under_way: dict[str, asyncio.Future[None]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def submit(self, bot: str, item: Item) -> asyncio.Future[Result]:
        loop = asyncio.get_running_loop()
        batch = self._open.get(bot)
        if batch is None or len(batch) == limits.BATCH:
            # The task starts on the loop's next turn, after every caller that is ready in this one.
            batch = self._open[bot] = []
            task = loop.create_task(self._send(bot, batch))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        future: asyncio.Future[Result] = loop.create_future()
        batch.append((item, future))
        return future

    async def _send(self, bot: str, batch: list[tuple[Item, asyncio.Future[Result]]]) -> None:
        if self._linger and (before := self._under_way.get(bot)) and not before.done():
            await asyncio.wait([before], timeout=self._linger)
        if self._open.get(bot) is batch:
            del self._open[bot]
        self._under_way[bot] = returned = asyncio.get_running_loop().create_future()
        try:
            results = await self._call(bot, [item for item, _ in batch])
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)
        except Exception as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
        finally:
            returned.set_result(None)
