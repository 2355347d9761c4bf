"""What Azure and QnA Maker ask alike, under different names."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from dayi.v1.entry_pb2 import Entry
from dayi.v1.question_pb2 import Alternative, Tag
from dayi_gateway.access import Access, Caller, unauthenticated
from dayi_gateway.conversations import Conversation
from dayi_gateway.messages import Ask, FollowUp
from dayi_gateway.policy import Scope
from dayi_gateway.replies import unanswered
from dayi_gateway.responses import Problem, describe, json_response, parse, read_body
from dayi_gateway.web_chat import WebChat
from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large
from dayi_runtime.numbering import number_of

NO_ANSWER = -1
_LEAST_THRESHOLD = 0.1  # These services answer nonsense with nothing, even at a threshold of 0.
_DEEPEST = 8


class Query(NamedTuple):
    question: str
    number: int  # of the entry that is wanted, which wins over the question
    previous: int  # of the entry that was given last
    top: int
    user: str
    scope: Scope


class Found(NamedTuple):
    number: int
    text: str
    confidence: float
    source: str = ""
    entry: Entry | None = None
    prompts: Sequence[FollowUp] = ()
    quote: str = ""  # for a document

    @property
    def questions(self) -> list[str]:
        return [self.entry.question, *self.entry.phrasings] if self.entry else []

    @property
    def tags(self) -> dict[str, str]:
        return dict(sorted(self.entry.tags.items())) if self.entry else {}

    @property
    def dialog(self) -> dict[str, object]:
        prompts = [
            {"displayOrder": order, "qnaId": number_of(link.id), "displayText": link.text}
            for order, link in enumerate(self.prompts)
        ]
        return {"isContextOnly": bool(self.entry and self.entry.context_only), "prompts": prompts}


async def look_up(chat: WebChat, request: web.Request, caller: Caller, name: str, query: Query) -> list[Found]:
    """Best first. With no answer, it is one whose number says so."""
    bot, scope = chat.policy.replica[name], query.scope
    parent = bot.entries.get(bot.numbered.get(query.previous, ""))
    offered = bot.follow_ups(parent, bot.language, caller.internal) if parent else []
    typed = (link.id for link in offered if link.text.casefold() == query.question.strip().casefold())
    picked = next(
        (id for id in (bot.numbered.get(query.number or NO_ANSWER, ""), *typed) if bot.has(id, caller.internal)), None
    )
    if query.number and not picked and not query.question:
        return [Found(NO_ANSWER, "There is no such answer.", 0)]

    if scope.threshold is not None:
        scope = scope._replace(threshold=max(scope.threshold, _LEAST_THRESHOLD))
    conversation = Conversation(suggestions=[link.id for link in offered])
    reply = await chat.answer(request, caller, name, Ask(query.question, picked), conversation, query.user, scope)
    if reply.kind in ("no_answer", "clarify"):
        return [Found(NO_ANSWER, unanswered(reply), 0)]

    found, bot = [], chat.policy.replica[name]
    if reply.kind != "faq":
        source = reply.sources[0] if reply.sources else None
        origin, quote = (source.thread or source.id, source.quote * (reply.kind == "document")) if source else ("", "")
        found.append(Found(number_of(f"{reply.kind} {origin}"), reply.text, reply.confidence, origin, quote=quote))
    for candidate in reply.candidates:
        if candidate.confidence >= (query.scope.threshold or 0.01) and (entry := bot.entries.get(candidate.id)):
            text, prompts = (
                entry.answers.get(reply.language, entry.answer),
                bot.follow_ups(entry, reply.language, caller.internal),
            )
            found.append(
                Found(number_of(entry.id), text, candidate.confidence, entry.source or "Editorial", entry, prompts)
            )
    return found[: max(query.top, 1)] or [Found(NO_ANSWER, unanswered(reply), 0)]


def alternatives(tags: Sequence[Tag], tags_join: str, sources: Sequence[str] = (), join: str = "") -> list[Alternative]:
    """A filter as the sets of tags of which content must have one whole."""
    if len(tags) > limits.LABELS or len(sources) > limits.LABELS:
        raise too_large(f"A filter can name at most {limits.LABELS} tags, and as many sources.")
    by_tags = [[tag] for tag in tags] if _is_or(tags_join) else [list(tags)] * bool(tags)
    by_source = [[Tag(value=source)] for source in sources]
    if by_tags and by_source and not _is_or(join):
        return [Alternative(tags=first + second) for first, second in product(by_tags, by_source)]
    return [Alternative(tags=one) for one in (*by_tags, *by_source)]


def _is_or(operation: str) -> bool:
    if operation.upper() not in ("", "AND", "OR"):
        raise invalid("Filters are joined by 'AND' or 'OR'.")
    return operation.upper() == "OR"


def holder(access: Access, request: web.Request, bot: str | None) -> Caller:
    """Clients of either service may send either header, with or without its scheme."""
    for header in ("Ocp-Apim-Subscription-Key", "Authorization"):
        key = request.headers.get(header, "").removeprefix("EndpointKey ").removeprefix("Bearer ").strip()
        if (caller := access.holder_of(key, bot)).role != "anyone":
            return caller
    raise unauthenticated("Send the admin key, or a key for this bot.")


async def body_of[Body](request: web.Request, type: type[Body], limit: int = limits.CHAT_BYTES) -> Body:
    """As those services read it: names in any letter case, null as absent, and numbers in quotes."""

    def lowered(value: Any, depth: int) -> Any:
        if isinstance(value, dict) and depth < _DEEPEST:
            return {name.lower(): lowered(one, depth + 1) for name, one in value.items() if one is not None}
        return [lowered(one, depth + 1) for one in value] if isinstance(value, list) and depth < _DEEPEST else value

    try:
        return msgspec.convert(lowered(parse(await read_body(request, limit), object), 0), type, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(f"The JSON is not as expected: {str(error)[:200]}.") from error


def lower_case(name: str) -> str:
    return name.replace("_", "")


def with_codes(handler: Callable[[web.Request], Awaitable[object]], codes: dict[int, str]) -> Handler:
    """`codes` has the vendor's name for each status, and its name for 500 serves for the rest."""

    async def serve(request: web.Request) -> web.Response:
        try:
            return json_response(await handler(request))
        except ConnectionError:
            raise
        except Exception as error:
            status, failure = describe(error)
            status = 400 if status == 413 else status
            return json_response({"error": Problem(codes.get(status, codes[500]), failure.error.message)}, status)

    return serve
