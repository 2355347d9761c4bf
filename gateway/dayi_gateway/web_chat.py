"""The chat service, for callers who come over HTTP or WebSocket: their rate limit, their key and their trace."""

from aiohttp import web

from dayi_gateway.access import Caller
from dayi_gateway.chat_service import ChatService
from dayi_gateway.conversations import Conversation
from dayi_gateway.messages import Ask, Reply
from dayi_gateway.policy import WHOLE, Scope
from dayi_gateway.rates import Rates
from dayi_runtime import tracing


class WebChat:
    def __init__(self, service: ChatService, rates: Rates) -> None:
        self.service, self.policy, self.rates = service, service.policy, rates

    async def answer(
        self,
        request: web.Request,
        caller: Caller,
        bot: str,
        ask: Ask,
        conversation: Conversation | None = None,
        socket: str = "",
        scope: Scope = WHOLE,
    ) -> Reply:
        self.rates.check(request, caller)
        internal, is_logged = caller.internal and not ask.public, ask.log or not caller.manages
        with tracing.span("ask", "SERVER", request.headers):
            return await self.service.answer(
                bot, ask, conversation, socket, scope, internal=internal, is_logged=is_logged
            )
