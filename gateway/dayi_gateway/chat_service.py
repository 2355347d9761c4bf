"""What happens around each customer's question, by any transport: admission, the log, and handing over to a person."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from grpc import StatusCode
from grpc.aio import AioRpcError

from dayi.v1.traffic_pb2 import PutFeedbackRequest, Turn
from dayi_gateway import metrics, replies
from dayi_gateway.admission import Admission
from dayi_gateway.conversations import Conversation
from dayi_gateway.decision import SURE
from dayi_gateway.handover import hand_over
from dayi_gateway.logbook import FLUSH_SECONDS, Logbook
from dayi_gateway.messages import Ask, Reply
from dayi_gateway.policy import WHOLE, Policy, Scope
from dayi_runtime.apis import Services
from dayi_runtime.clock import milliseconds
from dayi_runtime.errors import invalid

_HANDOVER_SECONDS = 5
_LOGGED_REPLY_CHARACTERS = 2_000


class ChatService:
    def __init__(self, policy: Policy, services: Services) -> None:
        self.policy, self._services = policy, services
        self.admission, self.logbook = Admission(), Logbook(services.knowledge)

    async def answer(
        self,
        bot: str,
        ask: Ask,
        conversation: Conversation | None = None,
        socket: str = "",
        scope: Scope = WHOLE,
        *,
        internal: bool = False,
        is_logged: bool = True,
    ) -> Reply:
        """`socket` joins the turns of one that names no session. `internal` lets internal content answer."""
        start = time.perf_counter()
        with self.admission.admitted():
            reply = await self.policy.answer(bot, ask, conversation, internal=internal, scope=scope)
        if is_logged:
            has_webhook = bool(self.policy.settings_of(bot).webhook_url)
            turn = _turn(ask, reply, ask.session or socket or reply.id, has_webhook)
            self.logbook.add(bot, turn)
            if has_webhook and reply.kind == "no_answer" and reply.reason != "refused":
                with suppress(AioRpcError, TimeoutError):  # The customer is told only of one that is stored.
                    async with asyncio.timeout(_HANDOVER_SECONDS):
                        await self.logbook.flush(bot)
                        await hand_over(self._services, bot, reply.id, reply.reason or "no_answer", session=ask.session)
                    reply = replies.handed_over(reply, ask)
        metrics.reply_seconds[reply.kind].observe(time.perf_counter() - start)
        return reply

    async def vote(self, bot: str, reply_id: str, helpful: bool) -> None:
        vote = PutFeedbackRequest(bot=bot, reply_id=reply_id, helpful=helpful)
        await self._once_logged(bot, lambda: self._services.knowledge.PutFeedback(vote))

    async def leave_contact(self, bot: str, reply_id: str, contact: str) -> None:
        if not self.policy.settings_of(bot).webhook_url:
            raise invalid("This bot has nobody to hand over to.")
        await self._once_logged(bot, lambda: hand_over(self._services, bot, reply_id, "contact", contact=contact))

    async def _once_logged[Result](self, bot: str, call: Callable[[], Awaitable[Result]]) -> Result:
        """Another gateway may have made the reply, and not have logged it yet."""
        await self.logbook.flush(bot)
        for _ in range(4 * self.policy.is_one_of_several):
            try:
                return await call()
            except AioRpcError as error:
                if error.code() != StatusCode.NOT_FOUND:
                    raise
            await asyncio.sleep(FLUSH_SECONDS)
        return await call()


def _turn(ask: Ask, reply: Reply, session: str, with_reply: bool) -> Turn:
    picked, is_sure = reply.reason == "picked", reply.kind != "no_answer" and reply.confidence >= SURE
    return Turn(
        id=reply.id,
        time=milliseconds(),
        session=session,
        question=reply.sources[0].title if picked else ask.question,
        kind=reply.kind,
        confidence=reply.confidence,
        entry_id=reply.candidates[0].id if reply.candidates else "",
        reply=reply.text[:_LOGGED_REPLY_CHARACTERS] if with_reply else "",
        doubtful=not ((is_sure and reply.kind != "clarify") or reply.reason or reply.degraded),
        picked=picked,
    )
