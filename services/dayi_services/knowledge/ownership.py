"""Each file owns what it brought. This works out what importing files again changes, and what stands in the way."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any

from grpc import StatusCode
from more_itertools import chunked
from sqlalchemy import Row, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.errors import ServiceError, shorten
from dayi_services.knowledge import undoing
from dayi_services.knowledge.database import Write
from dayi_services.knowledge.parts import BATCH, Change, Part
from dayi_services.knowledge.staging import Staging


def apply(
    write: Write,
    part: Part[Any],
    files: Collection[str],
    staging: Staging,
    request: pb.ImportFilesRequest,
    result: pb.ImportFilesResponse,
) -> int:
    """Returns how many items it stored."""
    written = 0
    for wanted in chunked(chain(_retired(write, part, files, staging), staging.changes(part)), BATCH):
        current = part.find_all(write.connection, write.bot, [change.id for change, _ in wanted])
        changes = []
        for change, place in wanted:
            row = current.get(change.id)
            if row and not request.overwrite and (conflict := _conflict(row, change, files)):
                message = f"{place}: {part.noun} {shorten(change.id)} {conflict}."
                if not request.keep_existing:
                    message += " Import with --overwrite to let the file win, or --keep-existing to leave it as it is."
                    raise ServiceError(StatusCode.FAILED_PRECONDITION, message)
                result.notes.append(f"{message} It was left as it is.")
            elif row is None or (row.body, row.source, row.edited) != change[1:4]:
                changes.append(change._replace(imported=write.revision))
                before = row and row.body
                result.added += bool(change.body and not before)
                result.updated += bool(change.body and before and change.body != before)
                result.retired += bool(before and not change.body)
        undoing.keep(write, part, [current[change.id] for change in changes if change.id in current])
        part.store(write, changes)
        written += len(changes)
    return written


def _retired(write: Write, part: Part[Any], files: Collection[str], staging: Staging) -> Iterator[tuple[Change, str]]:
    key = part.table.c.id
    for source in files:
        owned, last = select(key).filter_by(bot=write.bot, source=source).order_by(key).limit(BATCH), ""
        while ids := write.connection.scalars(owned.where(key > last)).all():
            yield from ((Change(id, None, source, edited=False), source) for id in ids if not staging.has(part, id))
            last = ids[-1]


def _conflict(row: Row[Any], change: Change, files: Collection[str]) -> str | None:
    if row.source not in files:
        if row.body is None:
            return None
        return f"came from {row.source}" if row.source else "was made by hand"
    if row.edited and row.body != change.body:
        return f"was {'edited' if row.body else 'deleted'} by hand since the last import"
    return None
