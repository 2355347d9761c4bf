"""Managing bots over HTTP. Each endpoint is a view of one method of the knowledge service."""

from typing import Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from dayi.v1 import entry_pb2
from dayi.v1 import knowledge_pb2 as pb
from dayi_gateway.bots import Bot
from dayi_gateway.responses import json_response, parse, read_body
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.auth import check_bearer
from dayi_runtime.errors import invalid
from dayi_runtime.replica import Replica

_ENTRY = "/v1/bots/{bot}/entries/{id:[^/]+}"
_CONTENT_TYPES = {
    "csv": "text/csv",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class _FollowUp(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    text: str = ""


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    question: str
    answer: str
    phrasings: list[str] = []
    answers: dict[str, str] = {}
    tags: dict[str, str] = {}
    follow_ups: list[_FollowUp | str] = []
    etag: str = ""
    id: str = ""  # so that what GET gave can be sent back


class Admin:
    def __init__(self, knowledge: KnowledgeApi, bots: Replica[Bot], key: str) -> None:
        self._knowledge = knowledge
        self._bots = bots
        self._key = key

    def routes(self) -> list[web.RouteDef]:
        table: list[tuple[str, str, Handler]] = [
            ("GET", "/v1/bots", self._list_bots),
            ("GET", "/v1/bots/{bot}/entries", self._list_entries),
            ("GET", _ENTRY, self._get_entry),
            ("PUT", _ENTRY, self._put_entry),
            ("DELETE", _ENTRY, self._delete_entry),
            ("GET", f"{_ENTRY}/revisions", self._list_revisions),
            ("POST", "/v1/bots/{bot}/imports", self._import),
            ("GET", "/v1/bots/{bot}/export", self._export),
            ("GET", "/v1/bots/{bot}/releases", self._list_releases),
        ]
        return [web.route(method, path, self._guard(handler)) for method, path, handler in table]

    def _guard(self, handler: Handler) -> Handler:
        async def guarded(request: web.Request) -> web.StreamResponse:
            check_bearer(request.headers.get("Authorization", ""), self._key)
            return await handler(request)

        return guarded

    async def _list_bots(self, request: web.Request) -> web.Response:
        return _view(await self._knowledge.ListBots(pb.ListBotsRequest(**_paged(request))))

    async def _list_entries(self, request: web.Request) -> web.Response:
        return _view(await self._knowledge.ListEntries(pb.ListEntriesRequest(**_paged(request))))

    async def _list_revisions(self, request: web.Request) -> web.Response:
        return _view(await self._knowledge.ListEntryRevisions(pb.ListEntryRevisionsRequest(**_paged(request))))

    async def _list_releases(self, request: web.Request) -> web.Response:
        return _view(await self._knowledge.ListReleases(pb.ListReleasesRequest(**request.match_info)))

    async def _get_entry(self, request: web.Request) -> web.Response:
        return _entry_view((await self._knowledge.GetEntry(pb.GetEntryRequest(**request.match_info))).entry)

    async def _put_entry(self, request: web.Request) -> web.Response:
        body = parse(await read_body(request), _Entry)
        if body.id not in ("", request.match_info["id"]):
            raise invalid("The id in the body is not the one in the path.")
        body.id, body.etag = request.match_info["id"], _if_match(request) or body.etag
        body.follow_ups = [_FollowUp(link) if isinstance(link, str) else link for link in body.follow_ups]
        entry = entry_pb2.Entry(**msgspec.to_builtins(body))
        stored = await self._knowledge.PutEntry(pb.PutEntryRequest(bot=request.match_info["bot"], entry=entry))
        await self._bots.reach(stored.revision)
        return _entry_view(stored.entry)

    async def _delete_entry(self, request: web.Request) -> web.Response:
        deleted = await self._knowledge.DeleteEntry(
            pb.DeleteEntryRequest(etag=_if_match(request), **request.match_info)
        )
        await self._bots.reach(deleted.revision)  # so that no reply after this one has the entry
        return json_response({})

    async def _import(self, request: web.Request) -> web.Response:
        if not (name := request.query.get("name")):
            raise invalid("Name the file, as in ?name=faq.csv.")
        file = pb.File(name=name, content=await read_body(request, limits.FILE_BYTES))
        options = {option: _query(request, option, False) for option in ("dry_run", "overwrite", "keep_existing")}
        result = await self._knowledge.ImportFiles(
            pb.ImportFilesRequest(bot=request.match_info["bot"], files=[file], **options)
        )
        await self._bots.reach(result.revision)
        return _view(result)

    async def _export(self, request: web.Request) -> web.Response:
        format = request.query.get("format", "jsonl")
        exported = await self._knowledge.ExportBot(pb.ExportBotRequest(format=format, **request.match_info))
        return web.Response(body=exported.content, content_type=_CONTENT_TYPES[format])


def _query(request: web.Request, name: str, default: Any) -> Any:
    try:
        return msgspec.convert(request.query.get(name, default), type(default), strict=False)
    except msgspec.ValidationError as error:
        raise invalid(f"{name}: {error}.") from error


def _paged(request: web.Request) -> dict[str, Any]:
    size = max(-1, min(_query(request, "page_size", 0), 2**31 - 1))  # what the request's field can hold
    return {**request.match_info, "page_size": size, "page_token": _query(request, "page_token", "")}


def _if_match(request: web.Request) -> str:
    return request.headers.get("If-Match", "").strip('"*')


def _view(message: Message) -> web.Response:
    return json_response(
        MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)
    )


def _entry_view(entry: entry_pb2.Entry) -> web.Response:
    response = _view(entry)
    response.etag = entry.etag
    return response
