"""Remembers what "ok" or "the second one" does not say: a customer's language, and what they were last offered."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from grpc.aio import AioRpcError

from dayi.v1 import knowledge_pb2 as pb
from dayi_gateway.bots import Bot
from dayi_gateway.messages import Ask
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.batching import LINGER_SECONDS, Batcher
from dayi_runtime.language import Language, detect

_REMEMBERED = 100_000


@dataclass(slots=True)
class Conversation:
    language: Language | None = None
    suggestions: Sequence[str] = ()  # their ids

    def language_for(self, ask: Ask, bot: Bot) -> Language:
        question = ask.question or ""
        self.language = detect(question) or self.language
        guess: Language = "en" if bot.bilingual and question[:1].isalpha() else bot.language
        return self.language or ask.language or guess


class Conversations:
    """In memory, by bot and session. The longest idle are forgotten first."""

    def __init__(self) -> None:
        self._held: OrderedDict[tuple[str, str], Conversation] = OrderedDict()

    async def recall(self, bot: str, session: str) -> Conversation | None:
        """None when it cannot be known."""
        if (bot, session) not in self._held:
            return Conversation()
        self._held.move_to_end((bot, session))
        return replace(self._held[bot, session])

    async def remember(self, bot: str, session: str, conversation: Conversation) -> None:
        self._held[bot, session] = conversation
        if len(self._held) > _REMEMBERED:
            self._held.popitem(last=False)


class SharedConversations(Conversations):
    """In the knowledge service, for any gateway. Memory holds only those that could not be stored yet."""

    def __init__(self, knowledge: KnowledgeApi) -> None:
        super().__init__()

        async def get(bot: str, sessions: list[str]) -> Sequence[pb.Conversation]:
            return (
                await knowledge.GetConversations(pb.GetConversationsRequest(bot=bot, sessions=sessions))
            ).conversations

        async def put(bot: str, conversations: list[pb.Conversation]) -> list[pb.Conversation]:
            await knowledge.PutConversations(pb.PutConversationsRequest(bot=bot, conversations=conversations))
            return conversations

        self._get, self._put = Batcher(get, LINGER_SECONDS), Batcher(put, LINGER_SECONDS)

    async def recall(self, bot: str, session: str) -> Conversation | None:
        if (bot, session) in self._held:
            return await super().recall(bot, session)
        with suppress(AioRpcError):
            stored = await self._get.submit(bot, session)
            return Conversation(cast(Language, stored.language) or None, tuple(stored.suggestions))
        return None

    async def remember(self, bot: str, session: str, conversation: Conversation) -> None:
        await super().remember(bot, session, conversation)
        await self._store(bot, session)

    async def run(self) -> None:
        """After an outage, "the second one" must not pick from what was offered before it."""
        while True:
            await asyncio.sleep(1)
            await asyncio.gather(*(self._store(*key) for key in self._held))

    async def _store(self, bot: str, session: str) -> None:
        if one := self._held.get((bot, session)):
            with suppress(AioRpcError):
                await self._put.submit(
                    bot, pb.Conversation(session=session, language=one.language, suggestions=one.suggestions)
                )
                if self._held.get((bot, session)) is one:
                    del self._held[bot, session]
