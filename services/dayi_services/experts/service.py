import asyncio
from functools import partial

from dayi.v1.experts_pb2 import RankExpertsRequest, RankExpertsResponse
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import invalid, too_large
from dayi_runtime.settings import Settings
from dayi_services.archive.following import Archives
from dayi_services.experts.view import ExpertsView

_TOP = 10


class ExpertsService:
    def __init__(self, settings: Settings, knowledge: KnowledgeApi, only: str = "") -> None:
        self.archives: Archives[ExpertsView] = Archives(
            settings.releases, knowledge, partial(ExpertsView, settings), only
        )
        self.followers = (self.archives,)

    async def warm_up(self) -> None:
        for bot in self.archives.bots:
            await self.archives.view(bot)

    async def RankExperts(self, request: RankExpertsRequest) -> RankExpertsResponse:
        view = await self.archives.view(request.bot, request.revision)
        limits.check_question(request.question.text)
        if request.top < 0:
            raise invalid("top cannot be negative.")
        if len(request.among) > limits.ANSWERS:
            raise too_large(f"among has {len(request.among):,} ids, and the limit is {limits.ANSWERS:,}.")
        if request.among:
            return RankExpertsResponse(
                experts=await asyncio.to_thread(view.whom_to_trust, request.question, request.among)
            )
        return RankExpertsResponse(
            experts=await asyncio.to_thread(view.who_should_answer, request.question, request.top or _TOP)
        )
