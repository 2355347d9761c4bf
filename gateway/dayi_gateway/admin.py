"""Managing bots and their entries over HTTP. Each endpoint is a view of one method of the knowledge service."""

import msgspec
from aiohttp import web

from dayi.v1 import entry_pb2
from dayi.v1 import knowledge_pb2 as pb
from dayi_gateway.policy import Policy
from dayi_gateway.responses import json_response, parse, read_body
from dayi_gateway.views import id_of, if_match, item_view, paged, query, view
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import invalid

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
    internal: bool | None = None
    draft: bool = False
    end_date: str = ""
    context_only: bool = False
    refusal: bool = False
    source: str = ""
    etag: str = ""
    id: str = ""  # so that what GET gave can be sent back


class Admin:
    def __init__(self, knowledge: KnowledgeApi, policy: Policy) -> None:
        self._knowledge = knowledge
        self._policy = policy

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/v1/bots", self._list_bots),
            web.get("/v1/bots/{bot}/entries", self._list_entries),
            web.get(_ENTRY, self._get_entry),
            web.put(_ENTRY, self._put_entry),
            web.delete(_ENTRY, self._delete_entry),
            web.get(f"{_ENTRY}/revisions", self._list_revisions),
            web.post("/v1/bots/{bot}/imports", self._import),
            web.get("/v1/bots/{bot}/export", self._export),
            web.get("/v1/bots/{bot}/releases", self._list_releases),
            web.post("/v1/bots/{bot}/releases/{id}/restore", self._restore_release),
        ]

    async def _list_bots(self, request: web.Request) -> web.Response:
        return view(await self._knowledge.ListBots(pb.ListBotsRequest(**paged(request))))

    async def _list_entries(self, request: web.Request) -> web.Response:
        return view(await self._knowledge.ListEntries(pb.ListEntriesRequest(**paged(request))))

    async def _list_revisions(self, request: web.Request) -> web.Response:
        return view(await self._knowledge.ListEntryRevisions(pb.ListEntryRevisionsRequest(**paged(request))))

    async def _list_releases(self, request: web.Request) -> web.Response:
        return view(await self._knowledge.ListReleases(pb.ListReleasesRequest(**request.match_info)))

    async def _restore_release(self, request: web.Request) -> web.Response:
        restored = await self._knowledge.RestoreRelease(pb.RestoreReleaseRequest(**request.match_info))
        await self._policy.reach(request.match_info["bot"], restored.revision)
        return json_response({})

    async def _get_entry(self, request: web.Request) -> web.Response:
        return item_view((await self._knowledge.GetEntry(pb.GetEntryRequest(**request.match_info))).entry)

    async def _put_entry(self, request: web.Request) -> web.Response:
        body = parse(await read_body(request), _Entry)
        body.id, body.etag = id_of(request, body.id), if_match(request) or body.etag
        body.follow_ups = [_FollowUp(link) if isinstance(link, str) else link for link in body.follow_ups]
        entry = entry_pb2.Entry(**msgspec.to_builtins(body))
        stored = await self._knowledge.PutEntry(pb.PutEntryRequest(bot=request.match_info["bot"], entry=entry))
        await self._policy.catch_up(stored.revision)
        return item_view(stored.entry)

    async def _delete_entry(self, request: web.Request) -> web.Response:
        deleted = await self._knowledge.DeleteEntry(pb.DeleteEntryRequest(etag=if_match(request), **request.match_info))
        await self._policy.catch_up(deleted.revision)  # so that no reply after this one has the entry
        return json_response({})

    async def _import(self, request: web.Request) -> web.Response:
        if not (name := request.query.get("name")):
            raise invalid("Name the file, as in ?name=faq.csv.")
        file = pb.File(name=name, content=await read_body(request, limits.FILE_BYTES))
        options = {option: query(request, option, False) for option in ("dry_run", "overwrite", "keep_existing")}
        if "internal" in request.query:
            options["internal"] = query(request, "internal", False)
        result = await self._knowledge.ImportFiles(
            pb.ImportFilesRequest(bot=request.match_info["bot"], files=[file], **options)
        )
        await self._policy.reach(request.match_info["bot"], result.revision)
        return view(result)

    async def _export(self, request: web.Request) -> web.StreamResponse:
        format, response = request.query.get("format", "jsonl"), web.StreamResponse()
        async for piece in self._knowledge.ExportBot(pb.ExportBotRequest(format=format, **request.match_info)):
            if not response.prepared:  # Until the first piece, an error can still be the response.
                response.content_type = _CONTENT_TYPES[format]
                await response.prepare(request)
            await response.write(piece.content)
        return response
