"""The similarity service over HTTP, for the owner."""

from typing import Annotated

import msgspec

from dayi.v1 import similarity_pb2 as pb
from dayi.v1.question_pb2 import Question
from dayi_gateway.api.group import Group
from dayi_gateway.endpoints import Count, endpoint, fields
from dayi_gateway.messages import Tags
from dayi_runtime import limits


class Similar(msgspec.Struct):
    question: str
    top: Annotated[int, msgspec.Meta(ge=1, le=limits.TOP)] | None = None
    tags: Tags = None


class Pair(msgspec.Struct):
    a: str
    b: str


class Comparison(msgspec.Struct):
    pairs: list[Pair]


class Top(msgspec.Struct):
    top: Count = 0
    entries_only: bool = False


class Similarity(Group):
    @endpoint("POST", "/v1/bots/{bot}/similar")
    async def similar(self, bot: str, body: Similar) -> pb.FindSimilarResponse:
        """Find the threads and entries that ask what a question asks."""
        question = Question(text=body.question, tags=body.tags, internal=True)
        search = pb.FindSimilarRequest(bot=bot, question=question, top=body.top, revision=self._policy.replica.revision)
        return await self._services.similarity.FindSimilar(search)

    @endpoint("POST", "/v1/bots/{bot}/compare")
    async def compare(self, bot: str, body: Comparison) -> pb.CompareResponse:
        """Say of each pair whether it is one question asked twice."""
        comparison = pb.CompareRequest(bot=bot, pairs=map(fields, body.pairs), revision=self._policy.replica.revision)
        return await self._services.similarity.Compare(comparison)

    @endpoint("GET", "/v1/bots/{bot}/duplicates")
    async def duplicates(self, bot: str, query: Top) -> pb.ListDuplicatesResponse:
        """List the entries and threads that ask the same thing."""
        search = pb.ListDuplicatesRequest(
            bot=bot, top=query.top, entries_only=query.entries_only, revision=self._policy.replica.revision
        )
        return await self._services.similarity.ListDuplicates(search)
