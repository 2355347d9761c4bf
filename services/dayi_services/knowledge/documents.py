"""Reads and writes documents."""

from dayi.v1 import knowledge_pb2 as pb
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.document_records import DocumentRecord, to_proto
from dayi_services.knowledge.files import front_matter
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import DOCUMENTS
from dayi_services.knowledge.records import stated_visibility
from dayi_services.knowledge.schema import documents

_LISTED = ("title", "url", "tags", "internal")


def get_document(database: Database, request: pb.GetDocumentRequest) -> pb.GetDocumentResponse:
    return pb.GetDocumentResponse(document=DOCUMENTS.get(database, request.bot, request.id))


def put_document(database: Database, request: pb.PutDocumentRequest) -> pb.PutDocumentResponse:
    given = request.document
    record = DocumentRecord(given.id, given.text, given.title, given.url, dict(sorted(given.tags.items())))
    record.internal = front_matter.says_internal(given.text) or stated_visibility(given)
    record = record.laid_out(request.format)
    revision = DOCUMENTS.put(database, request.bot, record, given.etag)
    return pb.PutDocumentResponse(document=to_proto(record.id, record.body(), revision), revision=revision)


def delete_document(database: Database, request: pb.DeleteDocumentRequest) -> pb.DeleteDocumentResponse:
    return pb.DeleteDocumentResponse(revision=DOCUMENTS.delete(database, request.bot, request.id, request.etag))


def list_documents(database: Database, request: pb.ListDocumentsRequest) -> pb.ListDocumentsResponse:
    with database.read(request.bot) as connection:
        # PostgreSQL cannot pick fields out of JSON that has a NUL anywhere, so bodies are read whole, one at a time.
        ids, token = page(
            connection, DOCUMENTS.live(request.bot).with_only_columns(documents.c.id), documents.c.id, request
        )
        rows = filter(None, (DOCUMENTS.find(connection, request.bot, id) for (id,) in ids))
        listed = [
            to_proto(row.id, {name: row.body[name] for name in _LISTED if name in row.body}, row.revision)
            for row in rows
        ]
    return pb.ListDocumentsResponse(documents=listed, next_page_token=token)


def list_revisions(database: Database, request: pb.ListDocumentRevisionsRequest) -> pb.ListDocumentRevisionsResponse:
    with database.read(request.bot) as connection:
        rows, token = DOCUMENTS.revisions(connection, request.bot, request.id, request)
    response = pb.ListDocumentRevisionsResponse(next_page_token=token)
    for row in rows:
        document = row.body and to_proto(row.id, row.body, row.revision)
        response.revisions.add(revision=row.revision, document=document, source=row.source, create_time=row.created)
    return response
