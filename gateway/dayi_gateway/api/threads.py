"""Threads over HTTP, for the owner."""

from typing import Any

import msgspec
from aiohttp import web

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.thread_pb2 import Answer, Thread
from dayi_gateway.api.group import Group, Label, Votes, text_of
from dayi_gateway.endpoints import Paging, endpoint, fields, same_id
from dayi_gateway.responses import json_response

_THREAD = "/v1/bots/{bot}/threads/{id:[^/]+}"


class AnswerBody(msgspec.Struct, forbid_unknown_fields=True):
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


class ThreadBody(msgspec.Struct, forbid_unknown_fields=True):
    question: str
    body: str | None = None
    date: Label = None
    author: Label = None
    answers: list[AnswerBody] = []
    tags: dict[str, str] | list[str] = {}
    url: str | None = None
    duplicate_of: list[str] = []
    internal: bool | None = None
    etag: str = ""
    id: Label = None


class Threads(Group):
    @endpoint("GET", "/v1/bots/{bot}/threads", gives=pb.ListThreadsResponse)
    async def list_threads(self, bot: str, query: Paging) -> web.Response:
        """List the threads, without their body and the text of their answers."""
        listed = fields(await self._knowledge.ListThreads(pb.ListThreadsRequest(bot=bot, **fields(query))))
        for thread in listed["threads"]:
            del thread["body"]
            for answer in thread["answers"]:
                del answer["text"]
        return json_response(listed)

    @endpoint("GET", _THREAD)
    async def get_thread(self, bot: str, id: str) -> Thread:
        """Read a thread."""
        return (await self._knowledge.GetThread(pb.GetThreadRequest(bot=bot, id=id))).thread

    @endpoint("PUT", _THREAD)
    async def put_thread(self, bot: str, id: str, etag: str, body: ThreadBody) -> Thread:
        """Create or replace a thread."""
        converted: dict[str, Any] = {
            "id": same_id(id, text_of(body.id)),
            "date": text_of(body.date),
            "author": text_of(body.author),
            "answers": [answer.message() for answer in body.answers],
            "tags": dict.fromkeys(body.tags, "") if isinstance(body.tags, list) else body.tags,
            "etag": etag or body.etag,
        }
        stored = await self._knowledge.PutThread(pb.PutThreadRequest(bot=bot, thread=fields(body) | converted))
        await self._policy.reach(bot, stored.revision)
        return stored.thread

    @endpoint("DELETE", _THREAD)
    async def delete_thread(self, bot: str, id: str, etag: str) -> None:
        """Delete a thread."""
        deleted = await self._knowledge.DeleteThread(pb.DeleteThreadRequest(bot=bot, id=id, etag=etag))
        await self._policy.reach(bot, deleted.revision)
