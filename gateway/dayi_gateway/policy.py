"""Decides what a customer is told."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from grpc.aio import AioRpcError

from dayi.v1.classifier_pb2 import Classification, ClassifyRequest
from dayi.v1.matcher_pb2 import MatchQuery, MatchRequest, Ranking
from dayi.v1.question_pb2 import Candidate, Question
from dayi.v1.reader_pb2 import Finding, FindRequest
from dayi.v1.similarity_pb2 import FindSimilarRequest
from dayi_gateway import replies
from dayi_gateway.bots import Bot
from dayi_gateway.conversations import Conversation, Conversations
from dayi_gateway.messages import Ask, Reply
from dayi_runtime import limits
from dayi_runtime.apis import ClassifierApi, KnowledgeApi, MatcherApi, ReaderApi, SimilarityApi
from dayi_runtime.batching import Batcher
from dayi_runtime.errors import invalid, no_such
from dayi_runtime.replica import Replica

_SURE_ENTRY = 0.75  # Under this, an entry is compared with what the documents say.
_READING_SECONDS = 60


class Policy:
    def __init__(
        self,
        knowledge: KnowledgeApi,
        classifier: ClassifierApi,
        matcher: MatcherApi,
        reader: ReaderApi,
        similarity: SimilarityApi,
        threshold: float,
        only: str = "",
    ) -> None:
        async def classify(bot: str, questions: list[Question]) -> Sequence[Classification]:
            return (await classifier.Classify(ClassifyRequest(bot=bot, questions=questions))).results

        async def match(bot: str, queries: list[MatchQuery]) -> Sequence[Ranking]:
            return (await matcher.Match(MatchRequest(bot=bot, queries=queries))).results

        self.replica = Replica(knowledge, Bot, only)
        self._classifier = Batcher(classify)
        self._matcher = Batcher(match)
        self._reader = reader
        self._similarity = similarity
        self._threshold = threshold
        self._conversations = Conversations()

    async def answer(self, name: str, ask: Ask, conversation: Conversation | None = None, *, internal: bool) -> Reply:
        """`conversation` is used when the question names no session. `internal` lets internal content answer."""
        bot = self.replica[name]
        finding: Finding | None = None
        degraded = False
        if ask.entry_id:
            if not bot.has(ask.entry_id, internal):
                raise no_such("entry", ask.entry_id)
            ranked: Sequence[Candidate] = [Candidate(entry_id=ask.entry_id, confidence=1)]
        elif ask.question is None:
            raise invalid("Send a 'question' or an 'entry_id'.")
        else:
            limits.check_question(ask.question)
            question = Question(text=ask.question, tags=ask.tags, internal=internal)
            ranked, degraded = await self._rank(name, question)
            if not ranked or ranked[0].confidence < max(_SURE_ENTRY, self._threshold):
                try:
                    finding = await self._find(name, question)
                except (AioRpcError, TimeoutError):
                    degraded = True
            bot = self.replica[name]  # An entry may have been deleted meanwhile.

        if ask.session:
            conversation = self._conversations.resume(name, ask.session)
        language = (conversation or Conversation()).language_for(ask, bot)
        reply = replies.compose(bot, ask, ranked, language, self._threshold, internal)
        if finding and finding.quote.confidence >= max(self._threshold, reply.confidence):
            replies.quote_instead(reply, name, ask, finding)
        reply.degraded = degraded
        return reply

    async def reach(self, bot: str, revision: int = 1) -> None:
        """Waits until the bot's replies show a revision, and need no model that is still to be loaded."""
        await self.replica.reach(revision)
        if documents := self._documents_revision(bot):
            with suppress(AioRpcError):  # The reader logs why, and replies will say that they are degraded.
                await self._reader.Find(FindRequest(bot=bot, revision=documents))
        if "threads" in self.replica.other_parts.get(bot, ()):
            await self._similarity.FindSimilar(FindSimilarRequest(bot=bot, revision=revision))

    async def _find(self, bot: str, question: Question) -> Finding | None:
        if not (revision := self._documents_revision(bot)):
            return None
        async with asyncio.timeout(_READING_SECONDS):
            return (await self._reader.Find(FindRequest(bot=bot, question=question, revision=revision))).finding

    def _documents_revision(self, bot: str) -> int | None:
        return self.replica.other_parts.get(bot, {}).get("documents")

    async def _rank(self, bot: str, question: Question) -> tuple[Sequence[Candidate], bool]:
        """The classifier's word when it is sure, or else the matcher's; and whether a service dropped out."""
        proposed: Sequence[Candidate] = ()
        degraded = False
        try:
            classification = await self._classifier.submit(bot, question)
            proposed = classification.candidates
            if classification.sure and proposed[0].confidence >= self._threshold:
                return proposed, False
        except AioRpcError:
            degraded = True
        try:
            ranking = await self._matcher.submit(bot, MatchQuery(question=question, candidates=proposed))
        except AioRpcError:
            return proposed, True
        return ranking.candidates, degraded
