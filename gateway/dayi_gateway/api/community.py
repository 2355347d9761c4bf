"""The experts and summarizer services over HTTP, for the owner."""

from typing import Annotated, Any

import msgspec

from dayi.v1.experts_pb2 import RankExpertsRequest, RankExpertsResponse
from dayi.v1.question_pb2 import Question
from dayi.v1.summarizer_pb2 import GivenAnswer, SummarizeRequest, SummarizeResponse
from dayi_gateway.api.group import Group, Label, Votes, text_of
from dayi_gateway.endpoints import endpoint, fields

Amount = Annotated[int, msgspec.Meta(ge=1, lt=2**31)] | None


class ExpertsQuery(msgspec.Struct):
    question: str
    top: Amount = None
    among: list[str | int] | None = None


class GivenAnswerBody(msgspec.Struct):
    text: str | None = None
    sentences: list[str] | None = None
    author: Label = None
    votes: Votes = None
    accepted: bool | None = None

    def __post_init__(self) -> None:
        if self.text is None and self.sentences is None:
            raise ValueError("An answer needs `text` or `sentences`")
        self.author = text_of(self.author)


class SummaryQuery(msgspec.Struct):
    question: str
    answers: list[GivenAnswerBody]
    max_sentences: Amount = None
    max_chars: Amount = None
    preset: str = ""


class Community(Group):
    @endpoint("POST", "/v1/bots/{bot}/experts")
    async def experts(self, bot: str, body: ExpertsQuery) -> RankExpertsResponse:
        """Rank who should answer a question or, with `among`, whom to trust on it."""
        ranking = RankExpertsRequest(
            bot=bot,
            question=Question(text=body.question, internal=True),
            top=body.top,
            among=map(str, body.among or ()),
            revision=self._policy.replica.revision,
        )
        ranked = await self._services.experts.RankExperts(ranking)
        return RankExpertsResponse() if body.among == [] else ranked

    @endpoint("POST", "/v1/bots/{bot}/summarize")
    async def summarize(self, bot: str, body: SummaryQuery) -> SummarizeResponse:
        """Make one answer from the sentences of many."""
        given: dict[str, Any] = fields(body) | {"answers": [GivenAnswer(**fields(answer)) for answer in body.answers]}
        return await self._services.summarizer.Summarize(SummarizeRequest(bot=bot, **given))
