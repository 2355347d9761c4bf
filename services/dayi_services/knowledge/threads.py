"""Reads and writes threads."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row, select, tuple_

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.thread_pb2 import Thread
from dayi_runtime.messages import as_dict
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.dates import Dates
from dayi_services.knowledge.files.threads import objects
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import BATCH, THREADS
from dayi_services.knowledge.schema import threads
from dayi_services.knowledge.thread_records import to_proto

_OPENING = 600  # characters of a body, by which its thread can be found


def get_thread(database: Database, request: pb.GetThreadRequest) -> pb.GetThreadResponse:
    return pb.GetThreadResponse(thread=THREADS.get(database, request.bot, request.id))


def put_thread(database: Database, request: pb.PutThreadRequest) -> pb.PutThreadResponse:
    fields = as_dict(request.thread)
    record = objects.parse(fields, Dates(), unread=set())
    revision = THREADS.put(database, request.bot, record, request.thread.etag)
    return pb.PutThreadResponse(thread=to_proto(record.id, record.body(), revision), revision=revision)


def delete_thread(database: Database, request: pb.DeleteThreadRequest) -> pb.DeleteThreadResponse:
    return pb.DeleteThreadResponse(revision=THREADS.delete(database, request.bot, request.id, request.etag))


def list_threads(database: Database, request: pb.ListThreadsRequest) -> pb.ListThreadsResponse:
    with database.read(request.bot) as connection:
        rows, token = page(connection, THREADS.live(request.bot), threads.c.id, request)
    return pb.ListThreadsResponse(threads=map(_outline, rows), next_page_token=token)


def read_changes(database: Database, request: pb.ReadThreadChangesRequest) -> Iterator[pb.ReadThreadChangesResponse]:
    """Each piece is a transaction of its own, so that a slow caller holds nothing open."""
    key = threads.c.revision, threads.c.id
    query = select(threads).filter_by(bot=request.bot).where(threads.c.revision <= request.last_revision)
    last = request.after_revision + 1, ""
    while True:
        with database.read(request.bot) as connection:
            rows = connection.execute(query.where(tuple_(*key) > last).order_by(*key).limit(BATCH)).all()
        if not rows:
            return
        yield pb.ReadThreadChangesResponse(
            threads=[_outline(row, _OPENING) for row in rows if row.body],
            deleted_ids=[row.id for row in rows if not row.body],
        )
        last = rows[-1].revision, rows[-1].id


def _outline(row: Row[Any], opening: int = 0) -> Thread:
    """Without its answers' text, and with only the `opening` characters of its body."""
    row.body["body"] = row.body.get("body", "")[:opening]
    for answer in row.body.get("answers", ()):
        answer.pop("text", None)
    return to_proto(row.id, row.body, row.revision)
