"""Documents and the reader over HTTP, for the owner."""

from typing import Any

import msgspec
from aiohttp import web

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.document_pb2 import Document
from dayi.v1.reader_pb2 import ReadRequest, ReadResponse
from dayi_gateway.api.group import Group
from dayi_gateway.endpoints import Paging, endpoint, fields, same_id
from dayi_gateway.responses import json_response

_DOCUMENT = "/v1/bots/{bot}/documents/{id:.+}"


class DocumentBody(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    format: str = ""
    title: str = ""
    url: str = ""
    tags: dict[str, str] = {}
    internal: bool | None = None
    etag: str = ""
    # So that what GET gave can be sent back.
    id: str = ""
    passages: list[Any] | None = None


class Reading(msgspec.Struct):
    question: str
    text: str
    always_answer: bool = False


class Documents(Group):
    @endpoint("GET", "/v1/bots/{bot}/documents", gives=pb.ListDocumentsResponse)
    async def list_documents(self, bot: str, query: Paging) -> web.Response:
        """List the documents, without their text."""
        listed = fields(await self._knowledge.ListDocuments(pb.ListDocumentsRequest(bot=bot, **fields(query))))
        for document in listed["documents"]:
            del document["text"], document["passages"]
        return json_response(listed)

    # Before the document's own route, whose id would take in the rest of the path.
    @endpoint("GET", f"{_DOCUMENT}/revisions")
    async def list_revisions(self, bot: str, id: str, query: Paging) -> pb.ListDocumentRevisionsResponse:
        """List every state that a document has had, newest first. PUT one to restore it."""
        request = pb.ListDocumentRevisionsRequest(bot=bot, id=id, **fields(query))
        return await self._knowledge.ListDocumentRevisions(request)

    @endpoint("GET", _DOCUMENT)
    async def get_document(self, bot: str, id: str) -> Document:
        """Read a document."""
        return (await self._knowledge.GetDocument(pb.GetDocumentRequest(bot=bot, id=id))).document

    @endpoint("PUT", _DOCUMENT)
    async def put_document(self, bot: str, id: str, etag: str, body: DocumentBody) -> Document:
        """Create or replace a document."""
        if body.passages is not None and id.lower().endswith((".html", ".htm", ".docx", ".pdf")):
            body.format = body.format or "text"  # It came from GET, which gives what was extracted.
        given = {name: getattr(body, name) for name in ("text", "title", "url", "tags", "internal")}
        document = Document(id=same_id(id, body.id), etag=etag or body.etag, **given)
        stored = await self._knowledge.PutDocument(
            pb.PutDocumentRequest(bot=bot, document=document, format=body.format)
        )
        await self._policy.reach(bot, stored.revision)
        return stored.document

    @endpoint("DELETE", _DOCUMENT)
    async def delete_document(self, bot: str, id: str, etag: str) -> None:
        """Delete a document. Its history stays."""
        deleted = await self._knowledge.DeleteDocument(pb.DeleteDocumentRequest(bot=bot, id=id, etag=etag))
        await self._policy.reach(bot, deleted.revision)

    @endpoint("POST", "/v1/read", gives=ReadResponse)
    async def read(self, body: Reading) -> dict[str, Any]:
        """Find the answer to a question in any text."""
        return {"answers": fields(await self._services.reader.Read(ReadRequest(**fields(body))))["answers"]}
