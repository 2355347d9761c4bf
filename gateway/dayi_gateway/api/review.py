"""The review queue."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec

from dayi.v1 import traffic_pb2 as pb
from dayi.v1.similarity_pb2 import GroupQuestionsRequest
from dayi_gateway.api.group import Group
from dayi_gateway.endpoints import Paging, endpoint, fields
from dayi_gateway.messages import RankedEntry
from dayi_runtime import limits
from dayi_runtime.errors import invalid

_PAGE_SIZE = 50
_CANDIDATES = 3


class Asked(msgspec.Struct):
    question: str
    count: int


class ReviewItem(msgspec.Struct):
    question: str  # the most typical
    count: int
    unanswered: int
    unsure: int
    disliked: int
    questions: list[Asked]
    entry: RankedEntry | None  # that it probably belongs to
    candidates: list[RankedEntry]


class ReviewQueue(msgspec.Struct):
    items: list[ReviewItem]
    total: int
    next_page_token: str


class Verdict(msgspec.Struct, forbid_unknown_fields=True):
    action: Literal["phrasing", "entry", "refuse", "dismiss"]
    questions: Annotated[list[str], msgspec.Meta(min_length=1)]
    entry_id: str = ""
    answer: str = ""
    others: list[str] = []


class Review(Group):
    @endpoint("GET", "/v1/bots/{bot}/review")
    async def list_queue(self, bot: str, query: Paging) -> ReviewQueue:
        """List unanswered, unsure and thumbed-down questions, grouped by meaning, commonest first."""
        if not (token := query.page_token or "0").isdecimal() or len(token) > 9:
            raise invalid("page_token is not one that this list gave.")
        start = int(token)
        end = start + min(query.page_size or _PAGE_SIZE, limits.TOP)
        groups = await self._groups(bot)
        items = await asyncio.gather(*(self._item(bot, group) for group in groups[start:end]))
        return ReviewQueue(items, len(groups), str(end) if end < len(groups) else "")

    @endpoint("POST", "/v1/bots/{bot}/review")
    async def resolve(self, bot: str, body: Verdict) -> pb.ResolveDoubtsResponse:
        """Make questions phrasings of an entry, a new entry, or something to refuse; or dismiss them."""
        await self._chat.logbook.flush(bot)
        resolved = await self._knowledge.ResolveDoubts(pb.ResolveDoubtsRequest(bot=bot, **fields(body)))
        await self._policy.catch_up(resolved.revision)
        return resolved

    async def _groups(self, bot: str) -> list[list[pb.Doubt]]:
        await self._chat.logbook.flush(bot)
        listed = (await self._knowledge.ListDoubts(pb.ListDoubtsRequest(bot=bot))).doubts
        # The owner may have stored a wording by other means since.
        doubts = [one for one in listed if one.disliked or not self._policy.replica[bot].stores(one.question)]
        grouping = GroupQuestionsRequest(questions=[one.question for one in doubts], counts=map(_count, doubts))
        groups = [
            [doubts[place] for place in group.places]
            for group in (await self._services.similarity.GroupQuestions(grouping)).groups
        ]
        return sorted(groups, key=lambda group: (-sum(map(_count, group)), -max(one.time for one in group)))

    async def _item(self, bot: str, group: Sequence[pb.Doubt]) -> ReviewItem:
        candidates = (await self._policy.rank(bot, group[0].question))[:_CANDIDATES]
        picked = {one.picked_id for one in group}
        return ReviewItem(
            question=group[0].question,
            count=sum(map(_count, group)),
            unanswered=sum(one.unanswered for one in group),
            unsure=sum(one.unsure for one in group),
            disliked=sum(one.disliked for one in group),
            questions=[Asked(one.question, _count(one)) for one in group],
            entry=max(candidates, key=lambda candidate: candidate.id in picked, default=None),
            candidates=candidates,
        )


def _count(doubt: pb.Doubt) -> int:
    return doubt.unanswered + doubt.unsure + doubt.disliked
