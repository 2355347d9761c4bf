"""Reads and writes entries, and reads their history."""

from sqlalchemy import select

from dayi.v1 import knowledge_pb2 as pb
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import ENTRIES
from dayi_services.knowledge.records import Record, to_proto
from dayi_services.knowledge.schema import entries, entry_revisions


def get_entry(database: Database, request: pb.GetEntryRequest) -> pb.GetEntryResponse:
    return pb.GetEntryResponse(entry=ENTRIES.get(database, request.bot, request.id))


def put_entry(database: Database, request: pb.PutEntryRequest) -> pb.PutEntryResponse:
    record = Record.from_proto(request.entry)
    revision = ENTRIES.put(database, request.bot, record, request.entry.etag)
    return pb.PutEntryResponse(entry=to_proto(record.id, record.body(), revision), revision=revision)


def delete_entry(database: Database, request: pb.DeleteEntryRequest) -> pb.DeleteEntryResponse:
    return pb.DeleteEntryResponse(revision=ENTRIES.delete(database, request.bot, request.id, request.etag))


def list_entries(database: Database, request: pb.ListEntriesRequest) -> pb.ListEntriesResponse:
    with database.read(request.bot) as connection:
        rows, token = page(connection, ENTRIES.live(request.bot), entries.c.id, request)
    return pb.ListEntriesResponse(
        entries=[to_proto(row.id, row.body, row.revision) for row in rows], next_page_token=token
    )


def list_revisions(database: Database, request: pb.ListEntryRevisionsRequest) -> pb.ListEntryRevisionsResponse:
    query = select(entry_revisions).filter_by(bot=request.bot, id=request.id)
    with database.read(request.bot) as connection:
        if ENTRIES.find(connection, request.bot, request.id) is None:
            raise ENTRIES.missing(request.id)
        rows, token = page(connection, query, entry_revisions.c.revision, request, descending=True)
    revisions = [
        pb.EntryRevision(
            revision=row.revision,
            entry=row.body and to_proto(row.id, row.body, row.revision),
            source=row.source,
            create_time=row.created,
        )
        for row in rows
    ]
    return pb.ListEntryRevisionsResponse(revisions=revisions, next_page_token=token)
