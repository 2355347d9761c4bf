"""Documents and the reader over HTTP, for the owner."""

import msgspec
from aiohttp import web

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.document_pb2 import Document
from dayi.v1.reader_pb2 import ReadRequest
from dayi_gateway.policy import Policy
from dayi_gateway.responses import json_response, parse, read_body
from dayi_gateway.views import fields, id_of, if_match, item_view, paged, view
from dayi_runtime.apis import KnowledgeApi, ReaderApi

_DOCUMENT = "/v1/bots/{bot}/documents/{id:.+}"


class _Document(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    format: str = ""
    title: str = ""
    url: str = ""
    tags: dict[str, str] = {}
    internal: bool | None = None
    etag: str = ""
    # So that what GET gave can be sent back.
    id: str = ""
    passages: msgspec.Raw = msgspec.Raw()


class _Read(msgspec.Struct):
    question: str
    text: str
    always_answer: bool = False


class Documents:
    def __init__(self, knowledge: KnowledgeApi, reader: ReaderApi, policy: Policy) -> None:
        self._knowledge = knowledge
        self._reader = reader
        self._policy = policy

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/v1/bots/{bot}/documents", self._list),
            web.get(_DOCUMENT, self._get),
            web.put(_DOCUMENT, self._put),
            web.delete(_DOCUMENT, self._delete),
            web.post("/v1/read", self._read),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        listed = fields(await self._knowledge.ListDocuments(pb.ListDocumentsRequest(**paged(request))))
        for document in listed["documents"]:
            del document["text"], document["passages"]
        return json_response(listed)

    async def _get(self, request: web.Request) -> web.Response:
        return item_view((await self._knowledge.GetDocument(pb.GetDocumentRequest(**request.match_info))).document)

    async def _put(self, request: web.Request) -> web.Response:
        body, bot = parse(await read_body(request), _Document), request.match_info["bot"]
        if len(body.passages) and request.match_info["id"].lower().endswith((".html", ".htm", ".docx", ".pdf")):
            body.format = body.format or "text"  # It came from GET, which gives what was extracted.
        document = Document(
            id=id_of(request, body.id),
            text=body.text,
            title=body.title,
            url=body.url,
            tags=body.tags,
            internal=body.internal,
            etag=if_match(request) or body.etag,
        )
        stored = await self._knowledge.PutDocument(
            pb.PutDocumentRequest(bot=bot, document=document, format=body.format)
        )
        await self._policy.reach(bot, stored.revision)
        return item_view(stored.document)

    async def _delete(self, request: web.Request) -> web.Response:
        deletion = pb.DeleteDocumentRequest(etag=if_match(request), **request.match_info)
        await self._policy.reach(deletion.bot, (await self._knowledge.DeleteDocument(deletion)).revision)
        return json_response({})

    async def _read(self, request: web.Request) -> web.Response:
        body = parse(await read_body(request), _Read)
        return view(await self._reader.Read(ReadRequest(**msgspec.structs.asdict(body))))
