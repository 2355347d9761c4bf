import asyncio
import sys
from collections import OrderedDict
from collections.abc import Sequence
from hashlib import sha256
from itertools import islice

from grpc import StatusCode
from grpc.aio import AioRpcError

from dayi.v1 import summarizer_pb2 as pb
from dayi.v1.experts_pb2 import RankExpertsRequest
from dayi.v1.knowledge_pb2 import GetThreadRequest
from dayi.v1.question_pb2 import Question
from dayi.v1.thread_pb2 import Thread
from dayi_models.similarity.space import Space
from dayi_models.summary.choosing import Limits
from dayi_models.summary.summarizer import PRESETS
from dayi_models.text.normalize import is_latin
from dayi_runtime import limits
from dayi_runtime.apis import ExpertsApi, KnowledgeApi
from dayi_runtime.errors import invalid, shorten, too_large
from dayi_runtime.masking import masked
from dayi_runtime.settings import Settings
from dayi_services.spaces import Encoders, encoder_for, ready_space
from dayi_services.summarizer.answers import summarize_answers

_SENTENCES = 5
_IN_CHAT = {"en": Limits(4, 900, margin=0.7), "zh": Limits(4, 300, margin=0.7)}
_FAR_BEHIND = 8  # times fewer votes than the best answer
_ORIGINALS = 3
_REMEMBERED = 2_000


class SummarizerService:
    followers = ()  # It reads each thread when it is asked.

    def __init__(self, settings: Settings, knowledge: KnowledgeApi, experts: ExpertsApi) -> None:
        self._settings, self._knowledge, self._experts = settings, knowledge, experts
        self._encoders = Encoders(settings)
        self._made: OrderedDict[bytes, pb.SummarizeResponse] = OrderedDict()

    async def Summarize(self, request: pb.SummarizeRequest) -> pb.SummarizeResponse:
        limits.check_question(request.question)
        if len(request.answers) > limits.ANSWERS:
            raise too_large(f"There are {len(request.answers):,} answers, and the limit is {limits.ANSWERS:,}.")
        if request.preset and request.preset not in PRESETS:
            raise invalid(f"The preset is one of {', '.join(map(repr, PRESETS))}, not {shorten(request.preset)}.")
        if min(request.max_sentences, request.max_chars) < 0:
            raise invalid("max_sentences and max_chars cannot be negative.")
        most = request.max_sentences or (sys.maxsize if request.max_chars else _SENTENCES)
        space = await self._encoders.space(encoder_for(self._settings, _samples(request)))
        return await self._summarize(request, space, Limits(most, request.max_chars or sys.maxsize), internal=True)

    async def SummarizeThread(self, request: pb.SummarizeThreadRequest) -> pb.SummarizeThreadResponse:
        ids = [request.id]
        for id in ids:
            if thread := await self._visible(request, id):
                response = await self._summarize_thread(request, thread)
                if response.summary.sentences:
                    return response
                ids += thread.duplicate_of[:_ORIGINALS] if len(ids) == 1 else ()
        return pb.SummarizeThreadResponse()

    async def _visible(self, request: pb.SummarizeThreadRequest, id: str) -> Thread | None:
        try:
            thread = (await self._knowledge.GetThread(GetThreadRequest(bot=request.bot, id=id))).thread
        except AioRpcError as error:
            if error.code() != StatusCode.NOT_FOUND:
                raise
            return None
        return thread if request.internal or not thread.internal else None

    async def _summarize_thread(self, asked: pb.SummarizeThreadRequest, thread: Thread) -> pb.SummarizeThreadResponse:
        request = pb.SummarizeRequest(bot=asked.bot, question=thread.question, preset="chat")
        heard = _worth_hearing(thread)
        for index, one in enumerate(thread.answers):
            text, author = (one.text, one.author) if index in heard else ("", "")
            request.answers.add(text=text, author=author, votes=one.votes, accepted=one.accepted)
        samples = _samples(request)
        space = await asyncio.to_thread(ready_space, self._settings, samples)
        length = _IN_CHAT["en" if is_latin(" ".join(samples)) else "zh"]
        summary = await self._summarize(request, space, length, asked.internal)

        response = pb.SummarizeThreadResponse(
            summary=summary, thread_id=thread.id, question=masked(thread.question), etag=thread.etag
        )
        drawn_on = list(dict.fromkeys(sentence.answer for sentence in summary.sentences))
        for index in drawn_on:
            one = thread.answers[index]
            author = masked(one.author_name or one.author)
            response.origins.add(answer_id=one.id, index=index, author=author, date=one.date, url=one.url or thread.url)
        for sentence in response.summary.sentences:
            sentence.answer = drawn_on.index(sentence.answer)
        return response

    async def _summarize(
        self, request: pb.SummarizeRequest, space: Space, length: Limits, internal: bool
    ) -> pb.SummarizeResponse:
        """Remembered by all that it is made from, so that no edit can leave a stale one."""
        trust = await self._trust(request, internal)
        key = sha256(request.SerializeToString() + repr((space.name, length, trust)).encode()).digest()
        if (summary := self._made.pop(key, None)) is None:
            preset = PRESETS[request.preset or "default"]
            summary = await asyncio.to_thread(
                summarize_answers, request.question, request.answers, trust, space, preset, length
            )
        self._made[key] = summary
        if len(self._made) > _REMEMBERED:
            self._made.popitem(last=False)
        return summary

    async def _trust(self, request: pb.SummarizeRequest, internal: bool) -> dict[str, float]:
        """With no authors, it asks after one who cannot exist, so that an unknown bot is still an error."""
        authors = sorted({answer.author for answer in request.answers}) or [""]
        ranking = RankExpertsRequest(
            bot=request.bot, question=Question(text=request.question, internal=internal), among=authors
        )
        try:
            return {expert.id: expert.score for expert in (await self._experts.RankExperts(ranking)).experts}
        except AioRpcError as error:
            if error.code() == StatusCode.NOT_FOUND:
                raise
            return {}  # Votes alone still rank the answers.


def _worth_hearing(thread: Thread) -> set[int]:
    """Not what was voted down or far behind, nor the asker's own remarks, unless the asker accepted it."""
    most = max((answer.votes for answer in thread.answers if answer.text), default=0)
    return {
        index
        for index, answer in enumerate(thread.answers)
        if answer.accepted or answer.votes >= max(most // _FAR_BEHIND, int(answer.author == thread.author != ""))
    }


def _samples(request: pb.SummarizeRequest) -> Sequence[str]:
    """Enough to tell the language by."""
    starts = (answer.text[:200] or " ".join(answer.sentences[:2]) for answer in request.answers)
    return [request.question, " ".join(islice(filter(None, starts), 20))]
