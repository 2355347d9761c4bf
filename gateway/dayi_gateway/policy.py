"""Decides what a customer is told."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from grpc.aio import AioRpcError

from dayi.v1.bot_pb2 import BotSettings
from dayi.v1.question_pb2 import Alternative, Candidate, Question
from dayi.v1.reader_pb2 import FindRequest
from dayi.v1.similarity_pb2 import FindSimilarRequest
from dayi_gateway import messages, replies, small_talk
from dayi_gateway.bots import Bot
from dayi_gateway.conversations import Conversation, Conversations
from dayi_gateway.messages import Ask, Reply
from dayi_gateway.stages import Batchers, Inquiry
from dayi_gateway.synonyms import Synonyms
from dayi_runtime import limits
from dayi_runtime.apis import Services
from dayi_runtime.batching import LINGER_SECONDS
from dayi_runtime.errors import invalid, no_such, no_such_bot
from dayi_runtime.language import Language, script
from dayi_runtime.replica import Replica

SURE = 0.75  # Under this, an entry is compared with the documents and the community, and any answer goes to review.
_SURE_UNRIVALLED = 0.9  # What those need while the entries, which may hold a better answer, cannot be ranked.
_CATCHING_UP_SECONDS = 30


class Scope(NamedTuple):
    """What other products' clients can ask for, and Dayi's own cannot."""

    threshold: float | None = None
    any_of: Sequence[Alternative] = ()
    entries_only: bool = False


WHOLE = Scope()


class Policy:
    def __init__(
        self, services: Services, threshold: float, only: str = "", shared: Conversations | None = None
    ) -> None:
        """With `shared`, it is one of several gateways, and the services are in other processes."""
        self.replica = Replica(services.knowledge, Bot, only)
        self._synonyms = Replica(services.knowledge, Synonyms, only, "synonyms")
        self.followers = self.replica, self._synonyms
        self._services, self._threshold, self.is_one_of_several = services, threshold, bool(shared)
        self._batchers = Batchers(services, lambda: self.replica.revision, LINGER_SECONDS if shared else 0)
        self._conversations = shared or Conversations()

    async def answer(
        self, name: str, ask: Ask, conversation: Conversation | None = None, *, internal: bool, scope: Scope = WHOLE
    ) -> Reply:
        """`conversation` is used when the question names no session. `internal` lets internal content answer."""
        bot = self.replica[name]
        if not ask.entry_id:
            if ask.question is None:
                raise invalid("Send a 'question' or an 'entry_id'.")
            limits.check_question(ask.question)
        elif not bot.has(ask.entry_id, internal):
            raise no_such("entry", ask.entry_id)
        if not ask.session:
            return await self._reply(name, ask, conversation or Conversation(), internal, scope)

        before = await self._conversations.recall(name, ask.session)
        conversation = replace(before) if before else Conversation()
        reply = await self._reply(name, ask, conversation, internal, scope)
        if conversation != before:
            await self._conversations.remember(name, ask.session, conversation)
        return reply if before else replies.degraded(reply, ask)

    async def rank(self, name: str, text: str) -> list[messages.Candidate]:
        """The entries that a question may belong to, for their owner."""
        ranked = await self._inquiry(name, Question(text=text, internal=True)).entries(self.threshold_of(name))
        return replies.shown(self.replica[name], ranked, script(text), internal=True)

    def settings_of(self, name: str) -> BotSettings:
        if name not in self.replica.rules:
            raise no_such_bot(name)
        return self.replica.rules[name].settings

    def threshold_of(self, name: str) -> float:
        return self.settings_of(name).threshold or self._threshold

    async def _reply(self, name: str, ask: Ask, conversation: Conversation, internal: bool, scope: Scope) -> Reply:
        bot = self.replica[name]
        language = conversation.language_for(ask, bot)
        picked = ask.entry_id or small_talk.chosen(ask.question or "", conversation.suggestions)
        if picked and bot.has(picked, internal):
            reply = replies.compose(bot, ask, [Candidate(entry_id=picked, confidence=1)], language, 1, internal)
            reply.reason = "picked"
        else:
            question = Question(
                text=ask.question,
                tags=ask.tags,
                internal=internal,
                offered=conversation.suggestions,
                any_of=scope.any_of,
            )
            inquiry, threshold = self._inquiry(name, question, scope), scope.threshold or self.threshold_of(name)
            reply = await self._decide(inquiry, name, ask, language, internal, threshold)
            if any(stage.failed for stage in inquiry.stages):
                reply = replies.degraded(reply, ask)
            if ask.explain:
                reply.stages = inquiry.stages
        if reply.kind != "social":
            conversation.suggestions = tuple(link.id for link in reply.follow_ups)
        return reply

    def _inquiry(self, name: str, question: Question, scope: Scope = WHOLE) -> Inquiry:
        parts = {} if scope.entries_only else self.replica.other_parts[name]
        return Inquiry(self._services, self._batchers, name, question, parts)

    async def _decide(
        self, inquiry: Inquiry, name: str, ask: Ask, language: Language, internal: bool, threshold: float
    ) -> Reply:
        text = ask.question or ""
        synonyms = await self._synonyms.latest(name, self.replica.revision)
        ranked = await inquiry.entries(threshold, synonyms.rewordings(text, self.replica[name].uses))

        def from_entries() -> Reply:
            """An answer, a "did you mean" or a refusal, from the entries as they are by now."""
            return replies.compose(self.replica[name], ask, ranked, language, threshold, internal)

        reply = from_entries()
        if reply.kind == "faq" and reply.confidence >= SURE:
            return reply
        if reply.kind != "faq" and small_talk.wants_a_person(text):
            return replies.for_a_person(reply, ask)
        if ranked and self.replica[name].refuses(ranked[0].entry_id) and ranked[0].confidence >= min(threshold, 0.5):
            return replies.refused(reply, ask)
        if pleasantry := small_talk.social_reply(text, language):
            return reply if reply.kind == "faq" else replies.social(reply, ask, pleasantry)

        is_blind = inquiry.lacks("matcher") and bool(self.replica[name].entries)
        least = max(threshold, reply.confidence, _SURE_UNRIVALLED * is_blind)
        finding, summarized = await asyncio.gather(inquiry.documents(), inquiry.community(least))
        reply = from_entries()
        if finding.quote.confidence >= max(least, summarized.confidence):
            return replies.from_document(reply, name, ask, finding)
        if summarized.confidence >= least:
            return replies.from_community(reply, name, ask, summarized)
        if reply.kind == "no_answer":
            return replies.with_experts(reply, await inquiry.experts())
        return reply

    async def catch_up(self, revision: int) -> None:
        """After a write, which has succeeded whether or not this gateway can hear of it."""
        with suppress(AioRpcError, TimeoutError):
            async with asyncio.timeout(_CATCHING_UP_SECONDS):
                for follower in self.followers:
                    await follower.reach(revision)

    async def reach(self, bot: str, revision: int = 1) -> None:
        """Waits until the bot's replies show a revision, and need no model that is still to be loaded."""
        await self.catch_up(revision)
        parts = self.replica.other_parts.get(bot, {})
        with suppress(AioRpcError):  # The service logs why, and replies will say that they are degraded.
            if "threads" in parts:
                await self._services.similarity.FindSimilar(FindSimilarRequest(bot=bot, revision=parts["threads"]))
        with suppress(AioRpcError):
            if "documents" in parts:
                await self._services.reader.Find(FindRequest(bot=bot, revision=parts["documents"]))
