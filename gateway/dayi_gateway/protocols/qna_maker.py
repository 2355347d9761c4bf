"""QnA Maker's `generateAnswer`."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, field

from dayi.v1.question_pb2 import Tag
from dayi_gateway.access import Access
from dayi_gateway.policy import Scope
from dayi_gateway.protocols.lookup import Query, alternatives, body_of, holder, look_up, lower_case, with_codes
from dayi_gateway.web_chat import WebChat

_CODES = {
    400: "BadArgument",
    401: "Unauthorized",
    403: "Forbidden",
    404: "KbNotFound",
    429: "QuotaExceeded",
    500: "ServiceError",
}


class _Context(Struct, rename=lower_case):
    previous_qna_id: int = 0


class _Metadata(Struct):
    name: str
    value: str


class _Question(Struct, rename=lower_case):
    question: str = ""
    qna_id: int = 0
    top: Annotated[int, Meta(ge=0)] = 1
    user_id: str = ""
    score_threshold: Annotated[float, Meta(ge=0, le=100)] | None = None
    context: _Context = field(default_factory=_Context)
    strict_filters: list[_Metadata] = field(default_factory=list)
    strict_filters_compound_operation_type: str = ""


class QnaMaker:
    def __init__(self, chat: WebChat, access: Access) -> None:
        self._chat, self._access = chat, access

    def routes(self) -> list[web.RouteDef]:
        path = "/qnamaker/knowledgebases/{bot}/{method:generate[Aa]nswer}"
        return [web.post(path, with_codes(self._generate_answer, _CODES))]

    async def _generate_answer(self, request: web.Request) -> object:
        caller = holder(self._access, request, bot := request.match_info["bot"])
        body = await body_of(request, _Question)
        # Scores run to 100, but the Bot Framework's client sends its threshold as a share of 1.
        threshold = given / 100 if (given := body.score_threshold) and given > 1 else given
        tags = [Tag(key=one.name, value=one.value) for one in body.strict_filters]
        scope = Scope(threshold, alternatives(tags, body.strict_filters_compound_operation_type))
        query = Query(body.question, body.qna_id, body.context.previous_qna_id, body.top, body.user_id, scope)
        answers = [
            {
                "questions": found.questions,
                "answer": found.text,
                "score": round(100 * found.confidence, 2),
                "id": found.number,
                "source": found.source or None,
                "metadata": [{"name": name, "value": value} for name, value in found.tags.items()],
                "context": found.dialog,
            }
            for found in await look_up(self._chat, request, caller, bot, query)
        ]
        return {"answers": answers, "activeLearningEnabled": False}
