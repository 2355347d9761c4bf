"""Reads and writes entries, and reads their history."""

from collections.abc import Callable
from typing import Any, cast

import msgspec
from more_itertools import unique_everseen
from sqlalchemy import Row

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.editing_pb2 import MergeEntriesRequest, MergeEntriesResponse
from dayi_runtime.errors import invalid
from dayi_services.knowledge.database import Database, Write
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import ENTRIES
from dayi_services.knowledge.records import FollowUp, Record, to_proto
from dayi_services.knowledge.schema import entries

_SEARCHED_WORDS = 20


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
        rows, token = page(connection, ENTRIES.live(request.bot), entries.c.id, request, keep=_having(request.search))
    return pb.ListEntriesResponse(
        entries=[to_proto(row.id, row.body, row.revision) for row in rows], next_page_token=token
    )


def _having(search: str) -> Callable[[Row[Any]], bool] | None:
    def has_all(row: Row[Any]) -> bool:
        body = row.body
        tags = (f"{key}:{value}" for key, value in body.get("tags", {}).items())
        texts = (
            row.id,
            body["question"],
            body["answer"],
            *body.get("phrasings", ()),
            *body.get("answers", {}).values(),
            *tags,
        )
        text = "\n".join(texts).casefold()
        return all(word in text for word in words)

    return has_all if (words := search.casefold().split()[:_SEARCHED_WORDS]) else None


def merge(database: Database, request: MergeEntriesRequest) -> MergeEntriesResponse:
    if request.id == request.other_id:
        raise invalid("An entry cannot be merged with itself.")
    with database.write(request.bot) as write:
        kept, other = read_record(write, request.id), read_record(write, request.other_id)
        if other.internal and not kept.internal:  # Customers are shown an entry's phrasings.
            raise invalid("An internal entry cannot be merged into a public one. Make both internal, or both public.")
        kept.add_phrasings([other.question, *other.phrasings])
        changed = {kept.id: kept}
        for record in ENTRIES.records(write.connection, write.bot):
            if record.id != other.id and any(link.id == other.id for link in cast(Record, record).follow_ups):
                linking = changed.setdefault(record.id, cast(Record, record))
                links = (FollowUp(kept.id, link.text) if link.id == other.id else link for link in linking.follow_ups)
                linking.follow_ups = [
                    link for link in unique_everseen(links, lambda link: link.id) if link.id != linking.id
                ]
        for record in changed.values():
            ENTRIES.edit(write, record.id, record)
        ENTRIES.edit(write, other.id, None)
    return MergeEntriesResponse(entry=to_proto(kept.id, kept.body(), write.revision), revision=write.revision)


def read_record(write: Write, id: str) -> Record:
    row = ENTRIES.find(write.connection, write.bot, id)
    if row is None or row.body is None:
        raise ENTRIES.missing(id)
    return msgspec.convert(row.body | {"id": id}, Record)


def list_revisions(database: Database, request: pb.ListEntryRevisionsRequest) -> pb.ListEntryRevisionsResponse:
    with database.read(request.bot) as connection:
        rows, token = ENTRIES.revisions(connection, request.bot, request.id, request)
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
