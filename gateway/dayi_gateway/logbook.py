"""Gathers turns, and hands them to the knowledge service together, so that no reply waits for a disk."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from grpc.aio import AioRpcError

from dayi.v1.traffic_pb2 import LogTurnsRequest, Turn
from dayi_runtime.apis import KnowledgeApi

FLUSH_SECONDS = 0.5
_MOST_WAITING = 20_000  # for one bot. In a long outage, any more are lost.
_AT_ONCE = 2_000


class Logbook:
    def __init__(self, knowledge: KnowledgeApi) -> None:
        self._knowledge = knowledge
        self._waiting: defaultdict[str, list[Turn]] = defaultdict(list)
        self._flushing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def add(self, bot: str, turn: Turn) -> None:
        if len(waiting := self._waiting[bot]) < _MOST_WAITING:
            waiting.append(turn)

    async def flush(self, bot: str) -> None:
        """Returns once all that was added before the call is stored."""
        if waiting := self._waiting.get(bot):
            async with self._flushing[bot]:
                for _ in range(0, len(waiting), _AT_ONCE):
                    await self._knowledge.LogTurns(LogTurnsRequest(bot=bot, turns=(sent := waiting[:_AT_ONCE])))
                    del waiting[: len(sent)]

    async def flush_all(self) -> None:
        for bot in list(self._waiting):
            with suppress(AioRpcError):
                await self.flush(bot)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(FLUSH_SECONDS)
            await self.flush_all()
