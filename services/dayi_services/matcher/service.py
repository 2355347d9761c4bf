import asyncio
from functools import partial

from dayi.v1.entry_pb2 import Entry
from dayi.v1.knowledge_pb2 import Release
from dayi.v1.matcher_pb2 import GetTrialRequest, GetTrialResponse, MatchQuery, MatchRequest, MatchResponse, Ranking
from dayi_models.faq.release import load_trial
from dayi_models.text.analysis import Text
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_runtime.workers import Workers
from dayi_services.loading import load_release
from dayi_services.matcher.view import MatcherView

_MOST_JOBS = 10_000


class MatcherService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.replica: Replica[Entry, MatcherView] = Replica(knowledge, partial(MatcherView, settings), only)
        self.followers = (self.replica,)
        self._releases, self._on_triton = settings.releases, bool(settings.triton_url)
        self._workers = Workers("matcher", _MOST_JOBS, self._on_triton)

    async def Match(self, request: MatchRequest) -> MatchResponse:
        limits.check_batch([query.question for query in request.queries])
        view = await self.replica.latest(request.bot, request.revision)
        if self._on_triton:  # The whole batch makes one trip to each network.
            texts = [Text(query.question.text) for query in request.queries]
            return MatchResponse(
                results=await self._workers.run(lambda: view.rank(request.queries, texts, view.encode(texts)))
            )

        async def match(query: MatchQuery) -> Ranking:
            texts = [Text(query.question.text)]
            # Only the encoder runs in a thread. Ranking is many small steps, which would fight over the GIL.
            return view.rank([query], texts, await self._workers.run(partial(view.encode, texts)))[0]

        return MatchResponse(results=await asyncio.gather(*map(match, request.queries)))

    async def GetTrial(self, request: GetTrialRequest) -> GetTrialResponse:
        release = Release(id=self.replica[request.bot].release_id)
        outcomes = await asyncio.to_thread(load_release, load_trial, self._releases, release) if release.id else None
        return GetTrialResponse(outcomes=[outcome._asdict() for outcome in outcomes or ()])
