"""Each file owns what it brought. This works out what importing files again changes, and what stands in the way."""

from collections.abc import Mapping, Sequence
from typing import Any

from grpc import StatusCode
from sqlalchemy import Row, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.errors import ServiceError, invalid, shorten
from dayi_services.knowledge.database import Write
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.parts import Change, Part
from dayi_services.knowledge.records import Item

Files = Mapping[str, Sequence[Found[Item]]]


def check_ids_differ(part: Part[Any], files: Files) -> None:
    seen: dict[str, str] = {}
    for found in files.values():
        for record, place in found:
            if record.id in seen:
                raise invalid(
                    f"{place}: {part.noun} {shorten(record.id)} is also at {seen[record.id]}. "
                    "Give one of them another id, or import the second alone with --overwrite."
                )
            seen[record.id] = place


def apply(
    write: Write, part: Part[Any], files: Files, request: pb.ImportFilesRequest, result: pb.ImportFilesResponse
) -> None:
    owners = dict(write.connection.execute(select(part.table.c.id, part.table.c.source).filter_by(bot=write.bot)).all())
    wanted = {id: (Change(id, None, source, edited=False), source) for id, source in owners.items() if source in files}
    for name, found in files.items():
        wanted |= {record.id: (Change(record.id, record.body(), name, edited=False), place) for record, place in found}
    current = part.find_all(write.connection, write.bot, [id for id in wanted if id in owners])

    changes = []
    for change, place in wanted.values():
        row = current.get(change.id)
        if row and not request.overwrite and (conflict := _conflict(row, change, files)):
            message = f"{place}: {part.noun} {shorten(change.id)} {conflict}."
            if not request.keep_existing:
                message += " Import with --overwrite to let the file win, or --keep-existing to leave it as it is."
                raise ServiceError(StatusCode.FAILED_PRECONDITION, message)
            result.notes.append(f"{message} It was left as it is.")
        elif row is None or (row.body, row.source, row.edited) != change[1:]:
            changes.append(change)
            before = row and row.body
            result.added += bool(change.body and not before)
            result.updated += bool(change.body and before and change.body != before)
            result.retired += bool(before and not change.body)
    part.store(write, changes)


def _conflict(row: Row[Any], change: Change, files: Files) -> str | None:
    if row.source not in files:
        if row.body is None:
            return None
        return f"came from {row.source}" if row.source else "was made by hand"
    if row.edited and row.body != change.body:
        return f"was {'edited' if row.body else 'deleted'} by hand since the last import"
    return None
