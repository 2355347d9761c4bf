"""Holds a job's lease for as long as the work on it lasts."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from grpc import StatusCode
from grpc.aio import AioRpcError

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.progress import Progress
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import reason_of

_RENEWAL_SECONDS = 2
_RETRY_SECONDS = 60


async def work_on(
    knowledge: KnowledgeApi, job: pb.Job, work: Callable[[Progress], Coroutine[Any, Any, bool]], show: Progress | None
) -> bool:
    """Stops the work, with ABORTED, if another trainer takes the job over or its bot is deleted."""
    renewal = pb.RenewJobRequest(job=job)

    def report(stage: str, done: float) -> None:
        renewal.stage, renewal.done = stage, done
        if show:
            show(stage, done)

    working, ending = asyncio.create_task(work(report)), pb.FinishJobRequest(job=job, retry_seconds=0)
    try:
        while not (await asyncio.wait([working], timeout=_RENEWAL_SECONDS))[0]:
            await _renew(knowledge, renewal)
        if failure := working.exception():
            await _renew(knowledge, renewal)  # Work fails when its folder goes with its bot, which is no fault.
            ending.retry_seconds, ending.error = _RETRY_SECONDS, reason_of(failure)
            raise failure
        ending.ClearField("retry_seconds")
        return working.result()
    finally:
        working.cancel()
        await asyncio.wait([working])
        with suppress(AioRpcError):  # The lease will run out.
            await knowledge.FinishJob(ending)


async def _renew(knowledge: KnowledgeApi, renewal: pb.RenewJobRequest) -> None:
    try:
        await knowledge.RenewJob(renewal)
    except AioRpcError as error:
        if error.code() == StatusCode.ABORTED:  # Otherwise, nobody else can reach the queue either.
            raise
