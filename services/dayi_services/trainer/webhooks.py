"""Delivers hand-overs to their bots' webhooks, signed as the Standard Webhooks specification says."""

import asyncio
import base64
import hmac
import time
from contextlib import suppress

import aiohttp
from grpc.aio import AioRpcError

from dayi.v1.traffic_pb2 import ClaimHandoversRequest, FinishHandoverRequest, Handover
from dayi_runtime.apis import KnowledgeApi

_POLL_SECONDS = 0.5
_TIMEOUT_SECONDS = 10
_AT_ONCE = 100


async def deliver_handovers(knowledge: KnowledgeApi) -> None:
    room = asyncio.Semaphore(_AT_ONCE)

    async def deliver(handover: Handover) -> None:
        try:
            error = await _post(session, handover)
            with suppress(AioRpcError):  # Its lease will run out, and it will be sent again.
                await knowledge.FinishHandover(FinishHandoverRequest(id=handover.id, error=error))
        finally:
            room.release()

    timeout, jar = aiohttp.ClientTimeout(_TIMEOUT_SECONDS), aiohttp.DummyCookieJar()
    async with aiohttp.ClientSession(timeout=timeout, cookie_jar=jar) as session, asyncio.TaskGroup() as tasks:
        while True:
            due: list[Handover] = []
            with suppress(AioRpcError):
                due += (await knowledge.ClaimHandovers(ClaimHandoversRequest())).handovers
            for handover in due:
                await room.acquire()
                tasks.create_task(deliver(handover))
            await asyncio.sleep(0 if due else _POLL_SECONDS)


async def _post(session: aiohttp.ClientSession, handover: Handover) -> str:
    """What went wrong, if anything. It quotes neither the URL, which may hold a token, nor the response."""
    sent = str(int(time.time()))
    key = base64.b64decode(handover.secret.removeprefix("whsec_"))
    signature = hmac.digest(key, f"{handover.id}.{sent}.".encode() + handover.body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": handover.id,
        "webhook-timestamp": sent,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    try:
        async with session.post(handover.url, data=handover.body, headers=headers, allow_redirects=False) as response:
            return "" if 200 <= response.status < 300 else f"HTTP {response.status}"
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        return type(error).__name__
