"""Decides what a customer is told."""

from collections.abc import Sequence

from grpc.aio import AioRpcError

from dayi.v1.classifier_pb2 import Classification, ClassifyRequest
from dayi.v1.matcher_pb2 import MatchQuery, MatchRequest, Ranking
from dayi.v1.question_pb2 import Candidate, Question
from dayi_gateway import replies
from dayi_gateway.bots import Bot
from dayi_gateway.conversations import Conversation, Conversations
from dayi_gateway.messages import Ask, Reply
from dayi_runtime import limits
from dayi_runtime.apis import ClassifierApi, KnowledgeApi, MatcherApi
from dayi_runtime.batching import Batcher
from dayi_runtime.errors import invalid, no_such_entry
from dayi_runtime.replica import Replica


class Policy:
    def __init__(
        self, knowledge: KnowledgeApi, classifier: ClassifierApi, matcher: MatcherApi, threshold: float, only: str = ""
    ) -> None:
        async def classify(bot: str, questions: list[Question]) -> Sequence[Classification]:
            return (await classifier.Classify(ClassifyRequest(bot=bot, questions=questions))).results

        async def match(bot: str, queries: list[MatchQuery]) -> Sequence[Ranking]:
            return (await matcher.Match(MatchRequest(bot=bot, queries=queries))).results

        self.replica = Replica(knowledge, Bot, only)
        self._classifier = Batcher(classify)
        self._matcher = Batcher(match)
        self._threshold = threshold
        self._conversations = Conversations()

    async def answer(self, name: str, ask: Ask, conversation: Conversation | None = None) -> Reply:
        """`conversation` is used when the question names no session."""
        bot = self.replica[name]
        degraded = False
        if ask.entry_id:
            if ask.entry_id not in bot.entries:
                raise no_such_entry(ask.entry_id)
            ranked: Sequence[Candidate] = [Candidate(entry_id=ask.entry_id, confidence=1)]
        elif ask.question is None:
            raise invalid("Send a 'question' or an 'entry_id'.")
        else:
            limits.check_question(ask.question)
            ranked, degraded = await self._rank(name, Question(text=ask.question, tags=ask.tags))
            bot = self.replica[name]  # An entry may have been deleted meanwhile.

        if ask.session:
            conversation = self._conversations.resume(name, ask.session)
        language = (conversation or Conversation()).language_for(ask, bot)
        reply = replies.compose(bot, ask, ranked, language, self._threshold)
        reply.degraded = degraded
        return reply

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
