import asyncio
import time
from functools import partial

from dayi.v1.entry_pb2 import Entry
from dayi.v1.knowledge_pb2 import Release
from dayi.v1.matcher_pb2 import (
    GetTrialRequest,
    GetTrialResponse,
    MatchQuery,
    MatchRequest,
    MatchResponse,
    Misfiled,
    Outcome,
    Ranking,
)
from dayi_models.faq.release import Trial
from dayi_models.text.analysis import Text
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_runtime.workers import Workers
from dayi_services.loading import load_release
from dayi_services.matcher.view import MatcherView, ranking

_MOST_JOBS = 10_000
_MOST_MISFILED = 1_000
_SHORT_CHARACTERS = 100
_CROWDED_SECONDS = 0.5


class MatcherService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.replica: Replica[Entry, MatcherView] = Replica(knowledge, partial(MatcherView, settings, not only), only)
        self.followers = (self.replica,)
        self._releases, self._on_triton = settings.releases, bool(settings.triton_url)
        self._workers = Workers("matcher", _MOST_JOBS, self._on_triton)
        self._crowded_until = 0.0

    async def Match(self, request: MatchRequest) -> MatchResponse:
        limits.check_batch([query.question for query in request.queries])
        view = await self.replica.latest(request.bot, request.revision)
        texts = [view.read(query.question.text) for query in request.queries]

        def match_together() -> list[Ranking]:
            cases = view.score(request.queries, texts, view.encode(texts))
            if settle := view.second_opinion(cases):
                settle()
            return list(map(ranking, cases))

        async def match(query: MatchQuery, text: Text) -> Ranking:
            # Only the encoders run in a thread. Scoring is many small steps, which would fight over the GIL.
            encode = partial(view.encode, [text])
            [case] = view.score([query], [text], encode() if self._is_brief(text) else await self._workers.run(encode))
            if settle := view.second_opinion([case]):
                await self._workers.run(settle)
            return ranking(case)

        if self._on_triton:  # The whole batch makes one trip to each network.
            return MatchResponse(results=await self._workers.run(match_together))
        if len(texts) > 1:
            self._crowded_until = time.monotonic() + _CROWDED_SECONDS
        return MatchResponse(results=await asyncio.gather(*map(match, request.queries, texts, strict=True)))

    def _is_brief(self, text: Text) -> bool:
        """A short question that holds nobody up is encoded sooner than a thread can be woken for it and heard from."""
        return len(text.folded) <= _SHORT_CHARACTERS and time.monotonic() > self._crowded_until

    async def GetTrial(self, request: GetTrialRequest) -> GetTrialResponse:
        release = Release(id=self.replica[request.bot].release_id)
        trial = await asyncio.to_thread(load_release, Trial.load, self._releases, release) if release.id else None
        outcomes, misfiled = trial or ((), ())
        return GetTrialResponse(
            outcomes=[
                Outcome(question=question, expected_id=expected, found_id=found, confidence=confidence)
                for question, expected, found, confidence, _ in outcomes
            ],
            misfiled=[Misfiled(**one._asdict()) for one in misfiled[:_MOST_MISFILED]],
        )
