"""The similarity service over HTTP, for the owner."""

from typing import Annotated

import msgspec
from aiohttp import web

from dayi.v1 import similarity_pb2 as pb
from dayi.v1.question_pb2 import Question
from dayi_gateway.messages import Tags
from dayi_gateway.policy import Policy
from dayi_gateway.responses import parse, read_body
from dayi_gateway.views import query, view
from dayi_runtime import limits
from dayi_runtime.apis import SimilarityApi


class _Similar(msgspec.Struct):
    question: str
    top: Annotated[int, msgspec.Meta(ge=1, le=limits.TOP)] | None = None
    tags: Tags = None


class _Pair(msgspec.Struct):
    a: str
    b: str


class _Compare(msgspec.Struct):
    pairs: list[_Pair]


class Similarity:
    def __init__(self, similarity: SimilarityApi, policy: Policy) -> None:
        self._similarity = similarity
        self._replica = policy.replica

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/v1/bots/{bot}/similar", self._similar),
            web.post("/v1/bots/{bot}/compare", self._compare),
            web.get("/v1/bots/{bot}/duplicates", self._duplicates),
        ]

    async def _similar(self, request: web.Request) -> web.Response:
        body, bot = parse(await read_body(request), _Similar), request.match_info["bot"]
        question = Question(text=body.question, tags=body.tags, internal=True)
        search = pb.FindSimilarRequest(bot=bot, question=question, top=body.top, revision=self._replica.revision)
        return view(await self._similarity.FindSimilar(search))

    async def _compare(self, request: web.Request) -> web.Response:
        pairs = [pb.QuestionPair(a=pair.a, b=pair.b) for pair in parse(await read_body(request), _Compare).pairs]
        comparison = pb.CompareRequest(bot=request.match_info["bot"], pairs=pairs, revision=self._replica.revision)
        return view(await self._similarity.Compare(comparison))

    async def _duplicates(self, request: web.Request) -> web.Response:
        bot, top = request.match_info["bot"], query(request, "top", 0)
        return view(
            await self._similarity.ListDuplicates(
                pb.ListDuplicatesRequest(bot=bot, top=top, revision=self._replica.revision)
            )
        )
