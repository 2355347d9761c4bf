"""Chat over HTTP and WebSocket, and what a customer can do with a reply."""

import asyncio
import secrets
import weakref
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from grpc.aio import AioRpcError

from dayi_gateway import metrics
from dayi_gateway.access import Access, Caller
from dayi_gateway.conversations import Conversation
from dayi_gateway.deadlines import open_socket
from dayi_gateway.endpoints import endpoint
from dayi_gateway.messages import Ask, Label, Ref, Reply
from dayi_gateway.responses import describe, parse
from dayi_gateway.web_chat import WebChat
from dayi_runtime import limits

_DRAIN_SECONDS = 15


class _Referenced(msgspec.Struct):
    ref: Ref = None


class Feedback(msgspec.Struct):
    reply_id: Label
    helpful: bool


class Contact(msgspec.Struct):
    reply_id: Label
    contact: Annotated[str, msgspec.Meta(min_length=1, max_length=limits.LABEL_CHARACTERS)]


class Appearance(msgspec.Struct):
    title: str
    greeting: str


class Chat:
    def __init__(self, chat: WebChat, access: Access) -> None:
        self._chat, self._access, self._is_closing = chat, access, False
        self._sockets: weakref.WeakSet[web.WebSocketResponse] = weakref.WeakSet()

    @endpoint("POST", "/v1/bots/{bot}/ask", "chat")
    async def ask(self, request: web.Request, caller: Caller, bot: str, body: Ask) -> Reply:
        """Ask a question. The WebSocket at /v1/bots/{bot}/chat takes and gives the same JSON."""
        return await self._chat.answer(request, caller, bot, body)

    @endpoint("POST", "/v1/bots/{bot}/feedback", "chat")
    async def feedback(self, request: web.Request, caller: Caller, bot: str, body: Feedback) -> None:
        """Say whether a reply helped."""
        self._chat.rates.check(request, caller)
        await self._chat.service.vote(bot, body.reply_id, body.helpful)

    @endpoint("POST", "/v1/bots/{bot}/contact", "chat")
    async def contact(self, request: web.Request, caller: Caller, bot: str, body: Contact) -> None:
        """Leave an address or a number for the person who takes a conversation over."""
        self._chat.rates.check(request, caller)
        await self._chat.service.leave_contact(bot, body.reply_id, body.contact)

    @endpoint("GET", "/v1/bots/{bot}/appearance", "chat")
    async def appearance(self, bot: str) -> Appearance:
        """Read what the chat widget shows first."""
        settings = self._chat.policy.settings_of(bot)
        return Appearance(settings.title, settings.greeting)

    async def converse(self, request: web.Request) -> web.WebSocketResponse:
        # An unknown bot is reported in a frame, since a browser cannot read a refused handshake.
        bot = request.match_info["bot"]
        self._chat.rates.check(request, self._access.chatter(request, bot))
        socket = await open_socket(request)
        self._sockets.add(socket)
        conversation, name = Conversation(), secrets.token_hex(16)
        with suppress(ConnectionError), metrics.sockets.track_inprogress():
            async for frame in socket:
                if frame.type is WSMsgType.ERROR:
                    break
                if self._is_closing:
                    await socket.close(code=WSCloseCode.GOING_AWAY)
                    break
                try:
                    caller = self._access.chatter(request, bot)  # Its key may have been revoked since.
                    reply: object = await self._chat.answer(
                        request, caller, bot, parse(frame.data, Ask), conversation, name
                    )
                except Exception as error:
                    reply = {"error": describe(error)[1].error, "ref": _ref_of(frame.data)}
                await socket.send_frame(msgspec.json.encode(reply), WSMsgType.TEXT)
        return socket

    async def close_sockets(self, _: web.Application) -> None:
        """Replies that are being made are sent first. A client asks the rest again, of another gateway."""
        self._is_closing = True
        with suppress(TimeoutError):
            await asyncio.wait_for(self._chat.service.admission.emptied(), _DRAIN_SECONDS)
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in list(self._sockets)))


def _ref_of(data: bytes | str) -> Ref:
    try:
        return parse(data, _Referenced).ref
    except AioRpcError:
        return None
