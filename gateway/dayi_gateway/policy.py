"""A question's way to its reply: the sources are asked, one decision is made, and the reply is built from it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from grpc.aio import AioRpcError

from dayi.v1.bot_pb2 import BotSettings
from dayi.v1.question_pb2 import Alternative, Question
from dayi.v1.reader_pb2 import FindRequest
from dayi.v1.similarity_pb2 import FindSimilarRequest
from dayi_gateway import replies, small_talk
from dayi_gateway.bots import Bot
from dayi_gateway.conversations import Conversation, Conversations
from dayi_gateway.decision import Candidate, Decision, decide, is_settled, is_sure
from dayi_gateway.messages import Ask, RankedEntry, Reply
from dayi_gateway.stages import Batchers, Inquiry
from dayi_gateway.synonyms import Synonyms
from dayi_runtime import limits
from dayi_runtime.apis import Services
from dayi_runtime.batching import LINGER_SECONDS
from dayi_runtime.errors import invalid, no_such, no_such_bot
from dayi_runtime.language import script
from dayi_runtime.replica import Replica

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
        if not ask.entry_id:
            if ask.question is None:
                raise invalid("Send a 'question' or an 'entry_id'.")
            limits.check_question(ask.question)
        if not ask.session:
            return await self._reply(name, ask, conversation or Conversation(), internal, scope)

        before = await self._conversations.recall(name, ask.session)
        conversation = replace(before) if before else Conversation()
        reply = await self._reply(name, ask, conversation, internal, scope, is_degraded=not before)
        if conversation != before:
            await self._conversations.remember(name, ask.session, conversation)
        return reply

    async def rank(self, name: str, text: str) -> list[RankedEntry]:
        """The entries that a question may belong to, for their owner."""
        inquiry = self._inquiry(name, Question(text=text, internal=True))
        await inquiry.rank_entries(self.threshold_of(name))
        return replies.shown(self.replica[name], inquiry.ranked, script(text), internal=True)

    def settings_of(self, name: str) -> BotSettings:
        if name not in self.replica.rules:
            raise no_such_bot(name)
        return self.replica.rules[name].settings

    def threshold_of(self, name: str) -> float:
        return self.settings_of(name).threshold or self._threshold

    async def _reply(
        self, name: str, ask: Ask, conversation: Conversation, internal: bool, scope: Scope, is_degraded: bool = False
    ) -> Reply:
        language = conversation.language_for(ask, self.replica[name])
        question = Question(
            text=ask.question, tags=ask.tags, internal=internal, offered=conversation.suggestions, any_of=scope.any_of
        )
        inquiry = self._inquiry(name, question, scope)
        id = ask.entry_id or small_talk.chosen(question.text, conversation.suggestions)
        if id and (picked := await inquiry.pick(id, self.replica[name].has(id, internal))):
            decision = Decision("answer", [picked])
        elif ask.entry_id:
            raise no_such("entry", ask.entry_id)
        else:
            decision = await self._decide(inquiry, scope.threshold or self.threshold_of(name))
        is_degraded = is_degraded or any(stage.failed for stage in inquiry.stages)
        reply = replies.build(decision, inquiry, self.replica[name], ask, language, is_degraded)
        if reply.kind != "social":
            conversation.suggestions = tuple(link.id for link in reply.follow_ups)
        return reply

    def _inquiry(self, name: str, question: Question, scope: Scope = WHOLE) -> Inquiry:
        parts = {} if scope.entries_only else self.replica.other_parts[name]
        return Inquiry(self._services, self._batchers, name, question, parts)

    async def _decide(self, inquiry: Inquiry, threshold: float) -> Decision:
        """Cheap sources come first, and may end the search."""
        name, question = inquiry.bot, inquiry.question
        synonyms = await self._synonyms.latest(name, self.replica.revision)
        await inquiry.rank_entries(threshold, synonyms.rewordings(question.text, self.replica[name].uses))

        def entries() -> list[Candidate]:
            """As they are by now: one may be deleted while the other sources are asked."""
            return self.replica[name].candidates(inquiry.ranked, question.internal)

        if is_sure(decision := decide(entries(), threshold)):
            return decision
        act = small_talk.act_of(question.text)
        if is_settled(decision := decide(entries(), threshold, act), act):
            return decision
        entries_failed = inquiry.lacks("matcher") and bool(self.replica[name].entries)
        others = [*chain(*await asyncio.gather(inquiry.sections(), inquiry.threads()))]
        while True:
            decision = decide([*entries(), *others], threshold, act, entries_failed)
            if not (
                unread := [one for one in decision.chosen if one.kind == "thread" and one.id not in inquiry.summaries]
            ):
                break
            for thread in unread:
                if not await inquiry.summarize(thread):
                    others.remove(thread)
        if decision.outcome == "unknown":
            await inquiry.find_experts()
        return decision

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
