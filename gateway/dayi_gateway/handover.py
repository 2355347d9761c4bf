"""Writes what a webhook is sent. `docs/console.md` describes it."""

from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from grpc.aio import AioRpcError

from dayi.v1.experts_pb2 import RankExpertsRequest
from dayi.v1.question_pb2 import Question
from dayi.v1.traffic_pb2 import CreateHandoverRequest, GetTranscriptRequest
from dayi_gateway.messages import Expert
from dayi_gateway.small_talk import wants_a_person
from dayi_runtime.apis import Services

_EXPERTS = 3


async def hand_over(
    services: Services, bot: str, reply_id: str, reason: str, session: str | None = None, contact: str | None = None
) -> None:
    turns = (await services.knowledge.GetTranscript(GetTranscriptRequest(bot=bot, reply_id=reply_id))).turns
    experts: list[Expert] = []
    if asked := [turn.question for turn in turns if turn.kind != "social" and not wants_a_person(turn.question)]:
        with suppress(AioRpcError):
            ranking = RankExpertsRequest(bot=bot, question=Question(text=asked[-1], internal=True), top=_EXPERTS)
            experts = [
                Expert(one.id, one.name, round(one.score, 4))
                for one in (await services.experts.RankExperts(ranking)).experts
            ]
    transcript = [
        {
            "time": datetime.fromtimestamp(turn.time / 1000, UTC),
            "question": turn.question,
            "kind": turn.kind,
            "reply": turn.reply,
        }
        for turn in turns
    ]
    body = {
        "type": "handover",
        "reason": reason,
        "bot": bot,
        "conversation": turns[-1].session,
        "session": session,
        "contact": contact,
        "transcript": transcript,
        "experts": experts,
    }
    handover = CreateHandoverRequest(bot=bot, id=f"{reply_id}_{reason}", body=msgspec.json.encode(body))
    await services.knowledge.CreateHandover(handover)
