"""Reads and writes entries. Every write also goes into the entry's history."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grpc import StatusCode
from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.errors import ServiceError, no_such_entry, shorten
from dayi_services.knowledge.database import Database, Write
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.records import Record, to_proto
from dayi_services.knowledge.schema import bots, entries, entry_revisions

LIVE = entries.c.body.is_not(None)


class Change(NamedTuple):
    id: str
    body: dict[str, Any] | None  # None deletes
    source: str
    edited: bool


def store(write: Write, changes: Sequence[Change]) -> None:
    if not changes:
        return
    common = {"bot": write.bot, "revision": write.revision}
    replaced = delete(entries).where(entries.c.bot == write.bot, entries.c.id == bindparam("old"))
    write.connection.execute(replaced, [{"old": change.id} for change in changes])
    write.connection.execute(insert(entries), [common | change._asdict() for change in changes])
    history = [
        common | {"id": id, "body": body, "source": "" if edited else source, "created": write.time}
        for id, body, source, edited in changes
    ]
    write.connection.execute(insert(entry_revisions), history)


def get_entry(database: Database, request: pb.GetEntryRequest) -> pb.GetEntryResponse:
    with database.read(request.bot) as connection:
        row = _find(connection, request.bot, request.id)
    if row is None or row.body is None:
        raise no_such_entry(request.id)
    return pb.GetEntryResponse(entry=to_proto(row.id, row.body, row.revision))


def put_entry(database: Database, request: pb.PutEntryRequest) -> pb.PutEntryResponse:
    record = Record.from_proto(request.entry)
    record.check()
    with database.write(request.bot, create=True) as write:
        row = _find(write.connection, request.bot, record.id)
        _check_etag(row, record.id, request.entry.etag)
        store(write, [Change(record.id, record.body(), row.source if row else "", edited=True)])
    return pb.PutEntryResponse(entry=to_proto(record.id, record.body(), write.revision), revision=write.revision)


def delete_entry(database: Database, request: pb.DeleteEntryRequest) -> pb.DeleteEntryResponse:
    with database.write(request.bot) as write:
        row = _find(write.connection, request.bot, request.id)
        if row is None or row.body is None:
            raise no_such_entry(request.id)
        _check_etag(row, request.id, request.etag)
        store(write, [Change(request.id, None, row.source, edited=True)])
    return pb.DeleteEntryResponse(revision=write.revision)


def list_entries(database: Database, request: pb.ListEntriesRequest) -> pb.ListEntriesResponse:
    with database.read(request.bot) as connection:
        rows, token = page(connection, select(entries).where(entries.c.bot == request.bot, LIVE), entries.c.id, request)
    return pb.ListEntriesResponse(
        entries=[to_proto(row.id, row.body, row.revision) for row in rows], next_page_token=token
    )


def list_revisions(database: Database, request: pb.ListEntryRevisionsRequest) -> pb.ListEntryRevisionsResponse:
    query = select(entry_revisions).filter_by(bot=request.bot, id=request.id)
    with database.read(request.bot) as connection:
        if _find(connection, request.bot, request.id) is None:
            raise no_such_entry(request.id)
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


def list_bots(database: Database, request: pb.ListBotsRequest) -> pb.ListBotsResponse:
    count = select(func.count()).where(entries.c.bot == bots.c.name, LIVE).scalar_subquery()
    with database.read() as connection:
        rows, token = page(connection, select(bots.c.name, count.label("size")), bots.c.name, request)
    return pb.ListBotsResponse(bots=[pb.Bot(name=row.name, entries=row.size) for row in rows], next_page_token=token)


def all_records(database: Database, bot: str) -> list[Record]:
    query = select(entries.c.id, entries.c.body).where(entries.c.bot == bot, LIVE).order_by(entries.c.id)
    with database.read(bot) as connection:
        return [Record.from_proto(to_proto(id, body, 0)) for id, body in connection.execute(query)]


def _find(connection: Connection, bot: str, id: str) -> Row[Any] | None:
    return connection.execute(select(entries).filter_by(bot=bot, id=id)).first()


def _check_etag(row: Row[Any] | None, id: str, etag: str) -> None:
    if etag and (row is None or etag != str(row.revision)):
        raise ServiceError(StatusCode.ABORTED, f"Entry {shorten(id)} has changed since you read it. Read it again.")
