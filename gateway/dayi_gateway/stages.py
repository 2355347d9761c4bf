"""What each service makes of one question, with its time, and without failing when the service does."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from grpc.aio import AioRpcError

from dayi.v1.classifier_pb2 import Classification, ClassifyRequest
from dayi.v1.experts_pb2 import Expert, RankExpertsRequest
from dayi.v1.matcher_pb2 import MatchQuery, MatchRequest, Ranking
from dayi.v1.question_pb2 import Candidate as Ranked
from dayi.v1.question_pb2 import Question
from dayi.v1.reader_pb2 import Finding, FindRequest
from dayi.v1.similarity_pb2 import FindSimilarRequest
from dayi.v1.summarizer_pb2 import SummarizeThreadRequest, SummarizeThreadResponse
from dayi_gateway import metrics
from dayi_gateway.decision import Candidate
from dayi_gateway.messages import SECTION, THREAD, Stage
from dayi_runtime import limits
from dayi_runtime.apis import Services
from dayi_runtime.batching import Batcher
from dayi_runtime.masking import masked

_READING_SECONDS = 60
_COMMUNITY_SECONDS = 30
_THREADS = 3  # The nearest may have no answer.
_EXPERTS = 3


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
        self._services, self._batchers, self._parts = services, batchers, parts
        self.bot, self.question, self.is_picked = bot, question, False
        self.stages: list[Stage] = []
        # What the candidates stand for, by their ids.
        self.ranked: Sequence[Ranked] = ()
        self.findings: dict[str, Finding] = {}
        self.summaries: dict[str, SummarizeThreadResponse] = {}
        self.experts: Sequence[Expert] = ()

    def lacks(self, service: str) -> bool:
        return any(stage.failed and stage.name == service for stage in self.stages)

    async def rank_entries(self, threshold: float, rewordings: Sequence[str] = ()) -> None:
        """Sets `ranked`, by whichever wording matches best."""
        ranked = await self._entries(self.question, threshold)
        for text in rewordings:
            if _confidence(ranked) < 1:
                reworded = copy(self.question)
                reworded.text = text[: limits.QUESTION_CHARACTERS]
                ranked = max(ranked, await self._entries(reworded, threshold), key=_confidence)
        self.ranked = ranked

    async def _entries(self, question: Question, threshold: float) -> Sequence[Ranked]:
        """The classifier's word when it is sure, or else the matcher's."""
        ranked: Sequence[Ranked] = ()
        with self._stage("classifier") as stage:
            classification = await self._batchers.classifier.submit(self.bot, question)
            stage.failed = classification.degraded
            if ranked := classification.candidates:
                stage.found = ranked[0].entry_id
            if classification.sure and ranked[0].confidence >= threshold:
                stage.confidence = ranked[0].confidence
                return ranked
        with self._stage("matcher") as stage:
            query = MatchQuery(question=question, candidates=ranked)
            if ranked := (await self._batchers.matcher.submit(self.bot, query)).candidates:
                stage.found, stage.confidence = ranked[0].entry_id, ranked[0].confidence
        return ranked

    async def sections(self) -> list[Candidate]:
        found: list[Candidate] = []
        if self._parts.get("documents"):
            with self._stage("reader") as stage:
                found = await self._find()
                stage.confidence = found[0].confidence if found else 0
                stage.found = self.findings[found[0].id].place.document_id if found else ""
        return found

    async def threads(self) -> list[Candidate]:
        found: list[Candidate] = []
        if revision := self._parts.get("threads"):
            with self._stage("similarity") as stage:
                async with asyncio.timeout(_COMMUNITY_SECONDS):
                    search = FindSimilarRequest(
                        bot=self.bot,
                        question=self.question,
                        top=_THREADS,
                        threads_only=True,
                        with_bodies=True,
                        revision=revision,
                    )
                    threads = (await self._services.similarity.FindSimilar(search)).questions
                if threads:
                    stage.found, stage.confidence = threads[0].id, threads[0].relevance
                found = [Candidate("thread", THREAD + one.id, one.relevance) for one in threads]
        return found

    async def summarize(self, thread: Candidate) -> bool:
        """False when it turns out to have no answer."""
        with self._stage("summarizer") as stage:
            if await self._summarize(thread.id):
                stage.found, stage.confidence = self.summaries[thread.id].thread_id, thread.confidence
        return thread.id in self.summaries

    async def pick(self, id: str, is_entry: bool) -> Candidate | None:
        """None when it is gone, or is not for this caller."""
        picked = None
        if is_entry:
            self.ranked, picked = [Ranked(entry_id=id, confidence=1)], Candidate("entry", id, 1)
        elif id.startswith(SECTION) and id != SECTION and self._parts.get("documents"):
            picked = next(iter(await self._find(id.removeprefix(SECTION))), None)
        elif id.startswith(THREAD) and await self._summarize(id):
            picked = Candidate("thread", id, 1)
        self.is_picked = picked is not None
        return picked

    async def find_experts(self) -> None:
        if revision := self._parts.get("threads"):
            with self._stage("experts") as stage:
                async with asyncio.timeout(_COMMUNITY_SECONDS):
                    request = RankExpertsRequest(bot=self.bot, question=self.question, top=_EXPERTS, revision=revision)
                    self.experts = (await self._services.experts.RankExperts(request)).experts
                if self.experts:
                    stage.found, stage.confidence = masked(self.experts[0].name), self.experts[0].score

    async def _find(self, id: str = "") -> list[Candidate]:
        request = FindRequest(bot=self.bot, question=self.question, revision=self._parts["documents"], finding_id=id)
        async with asyncio.timeout(_READING_SECONDS):
            response = await self._services.reader.Find(request)
        self.findings = {SECTION + one.id: one for one in (response.finding, *response.others) if one.id}
        return [Candidate("section", id, one.quote.confidence) for id, one in self.findings.items()]

    async def _summarize(self, id: str) -> bool:
        request = SummarizeThreadRequest(bot=self.bot, id=id.removeprefix(THREAD), internal=self.question.internal)
        async with asyncio.timeout(_COMMUNITY_SECONDS):
            thread = await self._services.summarizer.SummarizeThread(request)
        if thread.summary.sentences:
            self.summaries[id] = thread
        return id in self.summaries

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


def _confidence(ranked: Sequence[Ranked]) -> float:
    return ranked[0].confidence if ranked else 0
