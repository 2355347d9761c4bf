"""Rasa's REST channel."""

import msgspec
from aiohttp import web

from dayi_gateway.access import Access, Caller
from dayi_gateway.endpoints import endpoint
from dayi_gateway.messages import SECTION, THREAD, Ask, Label
from dayi_gateway.web_chat import WebChat

_COMMANDS = "/restart", "/session_start"


class RasaMessage(msgspec.Struct):
    message: str | None = None
    sender: Label | int | None = None


class RasaTarget(msgspec.Struct):
    bot: str = ""
    token: str = ""


class Rasa:
    def __init__(self, chat: WebChat, access: Access) -> None:
        self._chat, self._access = chat, access

    @endpoint("GET", "/webhooks/rest/", "chat", gives="application/json")
    async def health(self) -> dict[str, str]:
        """Rasa's check that its REST channel is up."""
        return {"status": "ok"}

    @endpoint("POST", "/webhooks/rest/webhook", "chat", gives="application/json")
    async def receive(self, request: web.Request, caller: Caller, query: RasaTarget, body: RasaMessage) -> list[object]:
        """Rasa's REST channel. The bot is the one that `bot` names, or else the key's, or else the default."""
        name = query.bot or caller.bot or self._access.holder_of(query.token, None).bot or "default"
        if (caller := self._access.holder_of(query.token, name)).role == "anyone":
            caller = self._access.chatter(request, name)
        bot, message = self._chat.policy.replica[name], (body.message or "").strip()
        if not message or message in _COMMANDS:
            return []
        # A button's payload, like an intent's, is a slash and an id.
        ids = (message[1:], message[1:].partition("{")[0]) if message.startswith("/") else ()
        picked = next((id for id in ids if bot.has(id, caller.internal) or id.startswith((SECTION, THREAD))), None)
        session = None if body.sender is None else str(body.sender)
        reply = await self._chat.answer(request, caller, name, Ask(message, picked, session=session))
        buttons = [{"title": link.text, "payload": f"/{link.id}"} for link in reply.follow_ups]
        return [{"recipient_id": session or "default", "text": reply.text} | ({"buttons": buttons} if buttons else {})]
