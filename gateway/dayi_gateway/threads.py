"""Threads over HTTP, for the owner."""

from typing import Annotated, Any

import msgspec
from aiohttp import web

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.thread_pb2 import Answer, Thread
from dayi_gateway.policy import Policy
from dayi_gateway.responses import json_response, parse, read_body
from dayi_gateway.views import fields, id_of, if_match, item_view, paged
from dayi_runtime.apis import KnowledgeApi

_THREAD = "/v1/bots/{bot}/threads/{id:[^/]+}"

Label = str | int | None
Votes = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)] | None


class _Answer(msgspec.Struct, forbid_unknown_fields=True):
    id: Label = None
    text: str | None = None
    author: Label = None
    author_name: Label = None
    votes: Votes = None
    accepted: bool | None = None
    date: Label = None
    url: str | None = None

    def message(self) -> Answer:
        labels: dict[str, Any] = {
            name: text_of(getattr(self, name)) for name in ("id", "author", "author_name", "date")
        }
        return Answer(**msgspec.structs.asdict(self) | labels)


class _Thread(msgspec.Struct, forbid_unknown_fields=True):
    question: str
    body: str | None = None
    date: Label = None
    author: Label = None
    answers: list[_Answer] = []
    tags: dict[str, str] | list[str] = {}
    url: str | None = None
    duplicate_of: list[str] = []
    internal: bool | None = None
    etag: str = ""
    id: Label = None


class Threads:
    def __init__(self, knowledge: KnowledgeApi, policy: Policy) -> None:
        self._knowledge = knowledge
        self._policy = policy

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/v1/bots/{bot}/threads", self._list),
            web.get(_THREAD, self._get),
            web.put(_THREAD, self._put),
            web.delete(_THREAD, self._delete),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        listed = fields(await self._knowledge.ListThreads(pb.ListThreadsRequest(**paged(request))))
        for thread in listed["threads"]:
            del thread["body"]
            for answer in thread["answers"]:
                del answer["text"]
        return json_response(listed)

    async def _get(self, request: web.Request) -> web.Response:
        return item_view((await self._knowledge.GetThread(pb.GetThreadRequest(**request.match_info))).thread)

    async def _put(self, request: web.Request) -> web.Response:
        body, bot = parse(await read_body(request), _Thread), request.match_info["bot"]
        converted: dict[str, Any] = {
            "id": id_of(request, text_of(body.id)),
            "date": text_of(body.date),
            "author": text_of(body.author),
            "answers": [answer.message() for answer in body.answers],
            "tags": dict.fromkeys(body.tags, "") if isinstance(body.tags, list) else body.tags,
            "etag": if_match(request) or body.etag,
        }
        thread = Thread(**msgspec.structs.asdict(body) | converted)
        stored = await self._knowledge.PutThread(pb.PutThreadRequest(bot=bot, thread=thread))
        await self._policy.reach(bot, stored.revision)
        return item_view(stored.thread)

    async def _delete(self, request: web.Request) -> web.Response:
        deletion = pb.DeleteThreadRequest(etag=if_match(request), **request.match_info)
        await self._policy.reach(deletion.bot, (await self._knowledge.DeleteThread(deletion)).revision)
        return json_response({})


def text_of(label: Label) -> str:
    return "" if label is None else str(label)
