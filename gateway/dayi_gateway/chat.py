"""Chat over HTTP and WebSocket, which is open to anyone."""

import asyncio
import time
import weakref
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from grpc.aio import AioRpcError

from dayi_gateway import metrics
from dayi_gateway.admission import Admission
from dayi_gateway.conversations import Conversation
from dayi_gateway.messages import Ask, Ref, Reply
from dayi_gateway.policy import Policy
from dayi_gateway.responses import describe, json_response, parse, read_body
from dayi_runtime import limits, tracing

_DRAIN_SECONDS = 15


class _Referenced(msgspec.Struct):
    ref: Ref = None


class Chat:
    def __init__(self, policy: Policy, is_insider: Callable[[web.Request], bool]) -> None:
        self._is_insider = is_insider
        self._policy = policy
        self._admission, self._is_closing = Admission(), False
        self._sockets: weakref.WeakSet[web.WebSocketResponse] = weakref.WeakSet()

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/v1/bots/{bot}/ask", self._ask), web.get("/v1/bots/{bot}/chat", self._converse)]

    async def close_sockets(self, _: web.Application) -> None:
        """Replies that are being made are sent first. A client asks the rest again, of another gateway."""
        self._is_closing = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self._admission.emptied(), _DRAIN_SECONDS)
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in list(self._sockets)))

    async def _ask(self, request: web.Request) -> web.Response:
        return json_response(await self._answer(request, await read_body(request), None))

    async def _converse(self, request: web.Request) -> web.WebSocketResponse:
        # An unknown bot is reported in a frame, since a browser cannot read a refused handshake.
        socket = web.WebSocketResponse(max_msg_size=limits.MESSAGE_BYTES, compress=False, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        conversation = Conversation()
        with suppress(ConnectionError), metrics.sockets.track_inprogress():
            async for frame in socket:
                if frame.type is WSMsgType.ERROR:
                    break
                if self._is_closing:
                    await socket.close(code=WSCloseCode.GOING_AWAY)
                    break
                try:
                    reply: object = await self._answer(request, frame.data, conversation)
                except Exception as error:
                    reply = describe(error)[1] | {"ref": _ref_of(frame.data)}
                await socket.send_frame(msgspec.json.encode(reply), WSMsgType.TEXT)
        return socket

    async def _answer(self, request: web.Request, data: bytes | str, conversation: Conversation | None) -> Reply:
        start = time.perf_counter()
        bot, ask = request.match_info["bot"], parse(data, Ask)
        with self._admission.admitted(), tracing.span("ask", "SERVER", request.headers):
            reply = await self._policy.answer(bot, ask, conversation, internal=self._is_insider(request))
        metrics.reply_seconds[reply.kind].observe(time.perf_counter() - start)
        return reply


def _ref_of(data: bytes | str) -> Ref:
    try:
        return parse(data, _Referenced).ref
    except AioRpcError:
        return None
