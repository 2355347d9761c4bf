"""Azure's custom question answering: `:query-knowledgebases` and `:query-text`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from aiohttp import web
from grpc.aio import AioRpcError
from msgspec import Meta, Struct, field

from dayi.v1.question_pb2 import Tag
from dayi.v1.reader_pb2 import ReadRequest, Span
from dayi_gateway.access import Access
from dayi_gateway.policy import Scope
from dayi_gateway.protocols.lookup import Found, Query, alternatives, body_of, holder, look_up, lower_case, with_codes
from dayi_gateway.web_chat import WebChat
from dayi_runtime import limits
from dayi_runtime.apis import ReaderApi
from dayi_runtime.errors import invalid

Share = Annotated[float, Meta(ge=0, le=1)]

_CODES = {
    400: "InvalidArgument",
    401: "Unauthorized",
    403: "Forbidden",
    404: "ProjectNotFound",
    429: "TooManyRequests",
    500: "InternalServerError",
    503: "ServiceUnavailable",
}
_RECORDS = 100


class _Body(Struct, rename=lower_case): ...


class _Context(_Body):
    previous_qna_id: int = 0


class _Metadata(_Body):
    key: str
    value: str


class _MetadataFilter(_Body):
    metadata: list[_Metadata] = field(default_factory=list)
    logical_operation: str = ""


class _Filters(_Body):
    metadata_filter: _MetadataFilter = field(default_factory=_MetadataFilter)
    source_filter: list[str] = field(default_factory=list)
    logical_operation: str = ""


class _SpanRequest(_Body):
    enable: bool = True
    confidence_score_threshold: Share | None = None
    top_answers_with_span: Annotated[int, Meta(ge=0, le=10)] = 1


class _Question(_Body):
    question: str = ""
    qna_id: int = 0
    top: Annotated[int, Meta(ge=0)] = 1
    user_id: str = ""
    confidence_score_threshold: Share | None = None
    context: _Context = field(default_factory=_Context)
    filters: _Filters = field(default_factory=_Filters)
    answer_span_request: _SpanRequest | None = None
    include_unstructured_sources: bool = True


class _Record(_Body):
    id: str | int
    text: str = ""


class _Reading(_Body):
    question: str
    records: Annotated[list[_Record], Meta(min_length=1, max_length=_RECORDS)]
    string_index_type: str = ""


class Azure:
    def __init__(self, chat: WebChat, access: Access, reader: ReaderApi) -> None:
        self._chat, self._access, self._reader = chat, access, reader

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/language/:query-knowledgebases", with_codes(self._query_knowledge_base, _CODES)),
            web.post("/language/:query-text", with_codes(self._query_text, _CODES)),
        ]

    async def _query_knowledge_base(self, request: web.Request) -> object:
        caller = holder(self._access, request, bot := request.query.get("projectName") or None)
        if not bot:
            raise invalid("Name the bot in projectName.")
        body = await body_of(request, _Question)
        filters, metadata = body.filters, body.filters.metadata_filter
        tags = [Tag(key=one.key, value=one.value) for one in metadata.metadata]
        any_of = alternatives(tags, metadata.logical_operation, filters.source_filter, filters.logical_operation)
        scope = Scope(body.confidence_score_threshold, any_of, entries_only=not body.include_unstructured_sources)
        query = Query(body.question, body.qna_id, body.context.previous_qna_id, body.top, body.user_id, scope)
        answers = []
        for place, found in enumerate(await look_up(self._chat, request, caller, bot, query)):
            answer = {
                "questions": found.questions,
                "answer": found.text,
                "confidenceScore": found.confidence,
                "id": found.number,
                "source": found.source or None,
                "metadata": found.tags,
                "dialog": found.dialog,
            }
            wanted = body.answer_span_request
            if wanted and wanted.enable and place < max(wanted.top_answers_with_span, 1):
                span = await self._span(body.question, found, wanted.confidence_score_threshold)
                answer |= {"answerSpan": _shown(span, found.text, 0, len)} if span else {}
            answers.append(answer)
        return {"answers": answers}

    async def _span(self, question: str, found: Found, threshold: float | None) -> Span | None:
        spans: list[Span] = []
        if found.quote and (start := found.text.find(found.quote)) >= 0:
            spans.append(Span(text=found.quote, start=start, confidence=found.confidence))
        elif found.entry:
            reading = ReadRequest(
                question=question or found.entry.question, text=found.text, always_answer=threshold is not None
            )
            with suppress(AioRpcError):  # The answer stands without it.
                spans += (await self._reader.Read(reading)).answers
        return next((span for span in spans if span.confidence >= (threshold or 0)), None)

    async def _query_text(self, request: web.Request) -> object:
        self._chat.rates.check(request, holder(self._access, request, None))
        body = await body_of(request, _Reading, limits.MESSAGE_BYTES)
        limits.check_question(body.question)
        length = _measure(body.string_index_type or request.query.get("stringIndexType", "TextElements_v8"))
        readings = (
            ReadRequest(question=body.question, text=record.text, with_sentences=True) for record in body.records
        )
        found = []
        for record, response in zip(body.records, await asyncio.gather(*map(self._reader.Read, readings)), strict=True):
            for span, sentence in zip(response.answers, response.sentences, strict=True):
                answer = {"id": str(record.id), **_shown(sentence, record.text, 0, length)}
                answer |= {
                    "answer": answer.pop("text"),
                    "answerSpan": _shown(span, record.text, sentence.start, length),
                }
                found.append((span.confidence, answer))
        return {"answers": [answer for _, answer in sorted(found, key=lambda one: -one[0])]}


def _shown(span: Span, text: str, origin: int, length: Callable[[str], int]) -> dict[str, object]:
    place = {"offset": length(text[origin : span.start]), "length": length(span.text)}
    return {"text": span.text, "confidenceScore": round(span.confidence, 4), **place}


def _measure(unit: str) -> Callable[[str], int]:
    match unit.lower():
        case "unicodecodepoint":
            return len
        case "utf16codeunit":
            return lambda text: len(text.encode("utf-16-le")) // 2
        case "textelements_v8":
            import regex

            return lambda text: len(regex.findall(r"\X", text))
    raise invalid("stringIndexType is TextElements_v8, UnicodeCodePoint or Utf16CodeUnit.")
