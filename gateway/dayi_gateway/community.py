"""The experts and summarizer services over HTTP, for the owner."""

from typing import Annotated

import msgspec
from aiohttp import web

from dayi.v1.experts_pb2 import RankExpertsRequest, RankExpertsResponse
from dayi.v1.question_pb2 import Question
from dayi.v1.summarizer_pb2 import GivenAnswer, SummarizeRequest
from dayi_gateway.policy import Policy
from dayi_gateway.responses import parse, read_body
from dayi_gateway.threads import Label, Votes, text_of
from dayi_gateway.views import view
from dayi_runtime.apis import Services

Count = Annotated[int, msgspec.Meta(ge=1, lt=2**31)] | None


class _Experts(msgspec.Struct):
    question: str
    top: Count = None
    among: list[str | int] | None = None


class _Answer(msgspec.Struct):
    text: str | None = None
    sentences: list[str] | None = None
    author: Label = None
    votes: Votes = None
    accepted: bool | None = None

    def __post_init__(self) -> None:
        if self.text is None and self.sentences is None:
            raise ValueError("An answer needs `text` or `sentences`")
        self.author = text_of(self.author)


class _Summarize(msgspec.Struct):
    question: str
    answers: list[_Answer]
    max_sentences: Count = None
    max_chars: Count = None
    preset: str = ""


class Community:
    def __init__(self, services: Services, policy: Policy) -> None:
        self._services = services
        self._replica = policy.replica

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/v1/bots/{bot}/experts", self._experts),
            web.post("/v1/bots/{bot}/summarize", self._summarize),
        ]

    async def _experts(self, request: web.Request) -> web.Response:
        body = parse(await read_body(request), _Experts)
        ranking = RankExpertsRequest(
            bot=request.match_info["bot"],
            question=Question(text=body.question, internal=True),
            top=body.top,
            among=map(str, body.among or ()),
            revision=self._replica.revision,
        )
        ranked = await self._services.experts.RankExperts(ranking)
        return view(RankExpertsResponse() if body.among == [] else ranked)

    async def _summarize(self, request: web.Request) -> web.Response:
        fields = msgspec.structs.asdict(parse(await read_body(request), _Summarize))
        fields["answers"] = [GivenAnswer(**msgspec.structs.asdict(answer)) for answer in fields["answers"]]
        return view(
            await self._services.summarizer.Summarize(SummarizeRequest(bot=request.match_info["bot"], **fields))
        )
