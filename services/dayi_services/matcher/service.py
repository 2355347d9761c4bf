import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from dayi.v1.entry_pb2 import Entry
from dayi.v1.matcher_pb2 import MatchQuery, MatchRequest, MatchResponse, Ranking
from dayi_models.text.analysis import Text
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.replica import Replica
from dayi_runtime.settings import Settings
from dayi_services.matcher.view import MatcherView


class MatcherService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.replica: Replica[Entry, MatcherView] = Replica(knowledge, partial(MatcherView, settings), only)
        self._workers = ThreadPoolExecutor(os.cpu_count(), "matcher")

    async def Match(self, request: MatchRequest) -> MatchResponse:
        limits.check_batch([query.question for query in request.queries])
        view, loop = self.replica[request.bot], asyncio.get_running_loop()

        async def match(query: MatchQuery) -> Ranking:
            text = Text(query.question.text)
            # Only the encoder runs in a thread. Ranking is many small steps, which would fight over the GIL.
            return view.rank(query, text, await loop.run_in_executor(self._workers, view.encode, text))

        return MatchResponse(results=await asyncio.gather(*map(match, request.queries)))
