"""Stops waiting for what a client has begun to send, since the part that has come is held in memory."""

import asyncio
from collections.abc import Callable

from aiohttp import StreamReader, WSCloseCode, web
from aiohttp.typedefs import Handler

from dayi_runtime import limits

_CHECKS = 15  # in the time for which a body may stand still
_FINAL, _CONTROL, _MASKED = 0x80, 0x08, 0x80  # bits of a WebSocket frame's header, in RFC 6455
_LENGTH_BYTES = {126: 2, 127: 8}


async def with_body_deadline(request: web.Request, handler: Handler) -> web.StreamResponse:
    """It watches the stream and not the reader, so it holds however a handler reads."""
    if request.content.is_eof():
        return await handler(request)
    try:
        async with asyncio.timeout(None) as timeout:
            watch = _BodyWatch(request.content, lambda: timeout.reschedule(0))
            try:
                return await handler(request)
            finally:
                watch.timer.cancel()
    except TimeoutError:
        if not timeout.expired():
            raise
        raise web.HTTPRequestTimeout(text="The request's body stopped coming, or came too slowly.") from None


class _BodyWatch:
    def __init__(self, body: StreamReader, give_up: Callable[[], None]) -> None:
        self._body, self._give_up = body, give_up
        self._received, self._seconds_left = 0, float(limits.STALL_SECONDS)
        self._step = limits.STALL_SECONDS / _CHECKS
        self.timer = asyncio.get_running_loop().call_later(self._step, self._check)

    def _check(self) -> None:
        """Bytes earn time, but no more than a stall's worth can be saved up."""
        if self._body.is_eof():
            return
        earned = (self._body.total_bytes - self._received) / limits.LEAST_BYTES_A_SECOND
        self._received = self._body.total_bytes
        self._seconds_left = min(self._seconds_left - self._step + earned, limits.STALL_SECONDS)
        if self._seconds_left <= 0:
            self._give_up()
        else:
            self.timer = asyncio.get_running_loop().call_later(self._step, self._check)


async def open_socket(request: web.Request) -> web.WebSocketResponse:
    """It may be idle for any time, but not within a message."""
    socket = web.WebSocketResponse(max_msg_size=limits.CHAT_BYTES, compress=False, timeout=1)
    await socket.prepare(request)
    if transport := request.transport:
        transport.set_protocol(_MessageWatch(request.protocol, transport, socket))
    return socket


class _MessageWatch(asyncio.Protocol):
    """Stands in front of aiohttp, which does not tell when it holds part of a message.

    A heartbeat would not do: many clients answer pings only while they wait for a reply.
    """

    def __init__(self, inner: asyncio.Protocol, transport: asyncio.Transport, socket: web.WebSocketResponse) -> None:
        self._inner, self._transport, self._socket = inner, transport, socket
        self._header = b""  # the part that has come of the next frame's
        self._payload_left = 0
        self._awaits_fragment = False
        self._timer: asyncio.TimerHandle | None = None
        self._closing: asyncio.Task[bool] | None = None

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)
        self._follow(self._header + data)
        if not (self._header or self._payload_left or self._awaits_fragment):
            self._stop_timer()
        elif not self._timer:
            self._start_timer()

    def _follow(self, data: bytes) -> None:
        """Steps from one frame's header to the next."""
        at = self._payload_left
        while at + 2 <= len(data):
            length = data[at + 1] & ~_MASKED
            extended = _LENGTH_BYTES.get(length, 0)
            payload = at + 2 + extended + 4 * bool(data[at + 1] & _MASKED)
            if payload > len(data):
                break
            if not data[at] & _CONTROL:  # A ping may come between a message's fragments.
                if not self._awaits_fragment:
                    self._stop_timer()  # Each message has its own time.
                self._awaits_fragment = not data[at] & _FINAL
            at = payload + (int.from_bytes(data[at + 2 : at + 2 + extended]) if extended else length)
        self._header, self._payload_left = data[at:], max(0, at - len(data))

    def _start_timer(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(limits.STALL_SECONDS, self._expire)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _expire(self) -> None:
        if self._transport.is_reading():
            self._closing = asyncio.create_task(self._socket.close(code=WSCloseCode.POLICY_VIOLATION))
        else:  # It is the server that is behind.
            self._start_timer()

    def connection_lost(self, error: Exception | None) -> None:
        self._stop_timer()
        self._inner.connection_lost(error)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()
