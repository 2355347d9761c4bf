"""Brings a bot in line with its files, all or nothing. Each file owns the entries that it brought."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from grpc import StatusCode
from sqlalchemy import Row, delete, insert, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.text.normalize import exact_key, fold
from dayi_runtime.errors import ServiceError, invalid, shorten
from dayi_services.knowledge.database import Database, Write, current_revision
from dayi_services.knowledge.entries import LIVE, Change, store
from dayi_services.knowledge.files.formats import read_file
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.schema import entries, sources

_SHARED_SHOWN = 5


def import_files(database: Database, request: pb.ImportFilesRequest) -> pb.ImportFilesResponse:
    if request.overwrite and request.keep_existing:
        raise invalid("Choose --overwrite or --keep-existing, not both.")
    notes: list[str] = []
    files = {file.name: read_file(file.name, file.content, notes) for file in request.files}
    _check_ids_differ(files)
    records = [record for found in files.values() for record, _ in found]
    result = pb.ImportFilesResponse(
        entries=len(records), phrasings=sum(1 + len(record.phrasings) for record in records), notes=notes
    )
    if request.dry_run:
        return result

    digests = {name: _digest(found) for name, found in files.items()}
    with database.read() as connection:
        result.revision = current_revision(connection)
        stored = {row.name: row.digest for row in connection.execute(select(sources).filter_by(bot=request.bot))}
    # An unchanged file is left alone, so that a restart neither undoes edits by hand nor stops at them.
    changed = {name: found for name, found in files.items() if request.overwrite or stored.get(name) != digests[name]}
    if changed:
        with database.write(request.bot, create=True) as write:
            _apply(write, changed, request, result)
            write.connection.execute(delete(sources).where(sources.c.bot == write.bot, sources.c.name.in_(changed)))
            rows = [{"bot": write.bot, "name": name, "digest": digests[name]} for name in changed]
            write.connection.execute(insert(sources), rows)
        result.revision = write.revision
        result.notes.extend(_shared_phrasings(database, request.bot))
    return result


def _digest(found: Sequence[Found]) -> str:
    records = sorted((record for record, _ in found), key=lambda record: record.id)
    return hashlib.sha256(msgspec.json.encode(records, order="deterministic")).hexdigest()


def _check_ids_differ(files: Mapping[str, Sequence[Found]]) -> None:
    seen: dict[str, str] = {}
    for found in files.values():
        for record, place in found:
            if record.id in seen:
                raise invalid(
                    f"{place}: entry {shorten(record.id)} is also at {seen[record.id]}. "
                    "Give one of them another id, or import the second alone with --overwrite."
                )
            seen[record.id] = place


def _apply(
    write: Write, files: Mapping[str, Sequence[Found]], request: pb.ImportFilesRequest, result: pb.ImportFilesResponse
) -> None:
    current = {row.id: row for row in write.connection.execute(select(entries).filter_by(bot=write.bot))}
    wanted = {
        id: (Change(id, None, row.source, edited=False), row.source)
        for id, row in current.items()
        if row.source in files
    }
    for name, found in files.items():
        wanted |= {record.id: (Change(record.id, record.body(), name, edited=False), place) for record, place in found}

    changes = []
    for change, place in wanted.values():
        row = current.get(change.id)
        if row and not request.overwrite and (conflict := _conflict(row, change, files)):
            message = f"{place}: entry {shorten(change.id)} {conflict}."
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
    store(write, changes)


def _conflict(row: Row[Any], change: Change, files: Mapping[str, object]) -> str | None:
    if row.source not in files:
        if row.body is None:
            return None
        return f"came from {row.source}" if row.source else "was made by hand"
    if row.edited and row.body != change.body:
        return f"was {'edited' if row.body else 'deleted'} by hand since the last import"
    return None


def _shared_phrasings(database: Database, bot: str) -> Iterator[str]:
    owners: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    with database.read() as connection:
        for id, body in connection.execute(select(entries.c.id, entries.c.body).where(entries.c.bot == bot, LIVE)):
            for text in (body["question"], *body.get("phrasings", ())):
                owners[exact_key(fold(text)), str(sorted(body.get("tags", {}).items()))][id] = text
    shared = [texts for texts in owners.values() if len(texts) > 1]
    for texts in shared[:_SHARED_SHOWN]:
        yield f"Entries {', '.join(map(shorten, texts))} share the phrasing {shorten(next(iter(texts.values())))}."
    if len(shared) > _SHARED_SHOWN:
        yield f"{len(shared) - _SHARED_SHOWN:,} more phrasings belong to several entries."
