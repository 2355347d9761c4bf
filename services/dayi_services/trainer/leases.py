"""Holds a job's lease for as long as the work on it lasts."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from grpc import StatusCode
from grpc.aio import AioRpcError

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.apis import KnowledgeApi

_RENEWAL_SECONDS = 2
_RETRY_SECONDS = 60


async def work_on(knowledge: KnowledgeApi, job: pb.Job, work: Coroutine[Any, Any, bool]) -> bool:
    """Stops the work, with ABORTED, if another trainer takes the job over."""
    working, ending = asyncio.create_task(work), pb.FinishJobRequest(job=job, retry_seconds=0)
    try:
        while not (await asyncio.wait([working], timeout=_RENEWAL_SECONDS))[0]:
            try:
                await knowledge.RenewJob(pb.RenewJobRequest(job=job))
            except AioRpcError as error:
                if error.code() == StatusCode.ABORTED:  # Otherwise, nobody else can reach the queue either.
                    raise
        ending.retry_seconds = _RETRY_SECONDS
        result = working.result()
        ending.ClearField("retry_seconds")
        return result
    finally:
        working.cancel()
        await asyncio.wait([working])
        with suppress(AioRpcError):  # The lease will run out.
            await knowledge.FinishJob(ending)
