"""What each service makes of one question, with its time, and without failing when the service does."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple

from grpc.aio import AioRpcError

from dayi.v1.classifier_pb2 import Classification, ClassifyRequest
from dayi.v1.experts_pb2 import Expert, RankExpertsRequest
from dayi.v1.matcher_pb2 import MatchQuery, MatchRequest, Ranking
from dayi.v1.question_pb2 import Candidate, Question
from dayi.v1.reader_pb2 import Finding, FindRequest
from dayi.v1.similarity_pb2 import FindSimilarRequest
from dayi.v1.summarizer_pb2 import SummarizeThreadRequest, SummarizeThreadResponse
from dayi_gateway import metrics
from dayi_gateway.messages import Stage
from dayi_runtime import limits
from dayi_runtime.apis import Services
from dayi_runtime.batching import Batcher
from dayi_runtime.masking import masked

_READING_SECONDS = 60
_COMMUNITY_SECONDS = 30
_THREADS = 3  # The nearest may have no answer.
_EXPERTS = 3


class Summarized(NamedTuple):
    thread: SummarizeThreadResponse
    confidence: float


class Batchers:
    def __init__(self, services: Services, revision: Callable[[], int], linger: float) -> None:
        async def classify(bot: str, questions: list[Question]) -> Sequence[Classification]:
            return (
                await services.classifier.Classify(ClassifyRequest(bot=bot, questions=questions, revision=revision()))
            ).results

        async def match(bot: str, queries: list[MatchQuery]) -> Sequence[Ranking]:
            return (await services.matcher.Match(MatchRequest(bot=bot, queries=queries, revision=revision()))).results

        self.classifier, self.matcher = Batcher(classify, linger), Batcher(match, linger)


class Inquiry:
    def __init__(
        self, services: Services, batchers: Batchers, bot: str, question: Question, parts: dict[str, int]
    ) -> None:
        """`parts` has the revision of each part of the bot's content, besides entries, that is not empty."""
        self._services, self._batchers, self._bot, self._question, self._parts = (
            services,
            batchers,
            bot,
            question,
            parts,
        )
        self.stages: list[Stage] = []

    def lacks(self, service: str) -> bool:
        return any(stage.failed and stage.name == service for stage in self.stages)

    async def entries(self, threshold: float, rewordings: Sequence[str] = ()) -> Sequence[Candidate]:
        """By whichever wording matches best."""
        ranked = await self._entries(self._question, threshold)
        for text in rewordings:
            if _confidence(ranked) < 1:
                reworded = copy(self._question)
                reworded.text = text[: limits.QUESTION_CHARACTERS]
                ranked = max(ranked, await self._entries(reworded, threshold), key=_confidence)
        return ranked

    async def _entries(self, question: Question, threshold: float) -> Sequence[Candidate]:
        """The classifier's word when it is sure, or else the matcher's."""
        ranked: Sequence[Candidate] = ()
        with self._stage("classifier") as stage:
            classification = await self._batchers.classifier.submit(self._bot, question)
            stage.failed = classification.degraded
            if ranked := classification.candidates:
                stage.found = ranked[0].entry_id
            if classification.sure and ranked[0].confidence >= threshold:
                stage.confidence = ranked[0].confidence
                return ranked
        with self._stage("matcher") as stage:
            query = MatchQuery(question=question, candidates=ranked)
            if ranked := (await self._batchers.matcher.submit(self._bot, query)).candidates:
                stage.found, stage.confidence = ranked[0].entry_id, ranked[0].confidence
        return ranked

    async def documents(self) -> Finding:
        """Empty, with no confidence, when there is none."""
        finding = Finding()
        if revision := self._parts.get("documents"):
            with self._stage("reader") as stage:
                async with asyncio.timeout(_READING_SECONDS):
                    request = FindRequest(bot=self._bot, question=self._question, revision=revision)
                    finding = (await self._services.reader.Find(request)).finding
                stage.found, stage.confidence = finding.place.document_id, finding.quote.confidence
        return finding

    async def community(self, least: float) -> Summarized:
        """Likewise. Only a thread that reaches `least` is summarised."""
        threads = []
        if revision := self._parts.get("threads"):
            with self._stage("similarity") as stage:
                async with asyncio.timeout(_COMMUNITY_SECONDS):
                    search = FindSimilarRequest(
                        bot=self._bot, question=self._question, top=_THREADS, threads_only=True, revision=revision
                    )
                    found = (await self._services.similarity.FindSimilar(search)).questions
                if threads := sorted(found, key=lambda thread: -thread.relevance):
                    stage.found, stage.confidence = threads[0].id, threads[0].relevance
        for thread in (thread for thread in threads if thread.relevance >= least):
            with self._stage("summarizer") as stage:
                async with asyncio.timeout(_COMMUNITY_SECONDS):
                    request = SummarizeThreadRequest(bot=self._bot, id=thread.id, internal=self._question.internal)
                    summarized = await self._services.summarizer.SummarizeThread(request)
                if summarized.summary.sentences:
                    stage.found, stage.confidence = summarized.thread_id, thread.relevance
                    return Summarized(summarized, thread.relevance)
        return Summarized(SummarizeThreadResponse(), 0)

    async def experts(self) -> Sequence[Expert]:
        experts: Sequence[Expert] = ()
        if revision := self._parts.get("threads"):
            with self._stage("experts") as stage:
                async with asyncio.timeout(_COMMUNITY_SECONDS):
                    request = RankExpertsRequest(
                        bot=self._bot, question=self._question, top=_EXPERTS, revision=revision
                    )
                    experts = (await self._services.experts.RankExperts(request)).experts
                if experts:
                    stage.found, stage.confidence = masked(experts[0].name), experts[0].score
        return experts

    @contextmanager
    def _stage(self, name: str) -> Iterator[Stage]:
        """A service that is down or late drops out."""
        self.stages.append(stage := Stage(name))
        start = time.perf_counter()
        try:
            yield stage
        except AioRpcError, TimeoutError:
            stage.failed = True
        finally:
            if stage.failed:
                metrics.failed_stages.labels(name).inc()
            stage.milliseconds = round(1000 * (time.perf_counter() - start), 2)


def _confidence(ranked: Sequence[Candidate]) -> float:
    return ranked[0].confidence if ranked else 0
