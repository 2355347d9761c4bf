"""Brings a bot in line with its files, all or nothing."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

import msgspec
from sqlalchemy import bindparam, delete, insert, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.text.normalize import exact_key, fold
from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge import ownership
from dayi_services.knowledge.database import Database, Write, current_revision
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files.formats import is_document, is_hidden, read_file
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.parts import ENTRIES, PARTS
from dayi_services.knowledge.records import Item, Record
from dayi_services.knowledge.schema import documents, sources

_SHARED_SHOWN = 5
# Raise this when unchanged documents should be read again.
_DOCUMENT_READERS = b"1"


def import_files(database: Database, request: pb.ImportFilesRequest) -> pb.ImportFilesResponse:
    if request.overwrite and request.keep_existing:
        raise invalid("Choose --overwrite or --keep-existing, not both.")
    with database.read() as connection:
        result = pb.ImportFilesResponse(revision=current_revision(connection))
        stored = {row.name: row.digest for row in connection.execute(select(sources).filter_by(bot=request.bot))}
        newest_last = select(documents.c.source, documents.c.id).filter_by(bot=request.bot).order_by("revision")
        document_ids = dict(connection.execute(newest_last).all())

    notes: list[str] = []
    files: dict[str, Sequence[Found[Item]]] = {}
    digests: dict[str, str] = {}
    for file in request.files:
        # A document is known by its bytes, since reading a long one takes seconds.
        digest = hashlib.sha256(_DOCUMENT_READERS + file.content).hexdigest() if is_document(file.name) else ""
        if digest == stored.get(file.name) and file.name in document_ids and not request.overwrite:
            result.documents += 1
            continue
        # It keeps its id, whether it is imported alone or with its folder.
        files[file.name] = read_file(file.name, file.content, notes, document_ids.get(file.name, file.document_id))
        digests[file.name] = digest or _digest(files[file.name])
    for part in PARTS:
        ownership.check_ids_differ(part, _only(part.record, files))
    _count((record for found in files.values() for record, _ in found), result)
    result.notes.extend(notes)
    if request.dry_run:
        return result

    # An unchanged file is left alone, so that a restart neither undoes edits by hand nor stops at them.
    changed = {name: found for name, found in files.items() if request.overwrite or stored.get(name) != digests[name]}
    for name in _gone(stored.keys() - {file.name for file in request.files}, request.folders):
        changed[name] = []
        result.notes.append(f"{name} is no longer in its folder, so what it brought is retired.")
    if changed:
        with database.write(request.bot, create=True) as write:
            for part in PARTS:
                ownership.apply(write, part, _only(part.record, changed), request, result)
            _remember(write, {name: digests.get(name) for name in changed})
        result.revision = write.revision
        result.notes.extend(_shared_phrasings(database, request.bot) if result.entries else ())
    return result


def _only(kind: type, files: ownership.Files) -> ownership.Files:
    return {name: [one for one in found if isinstance(one.record, kind)] for name, found in files.items()}


def _count(records: Iterable[object], result: pb.ImportFilesResponse) -> None:
    for record in records:
        if isinstance(record, Record):
            result.entries += 1
            result.phrasings += 1 + len(record.phrasings)
        result.documents += isinstance(record, DocumentRecord)


def _digest(found: Sequence[Found[Item]]) -> str:
    records = sorted((record for record, _ in found), key=lambda record: record.id)
    return hashlib.sha256(msgspec.json.encode(records, order="deterministic")).hexdigest()


def _gone(absent: Iterable[str], folders: Sequence[str]) -> Iterator[str]:
    for name in sorted(absent):
        path = PurePath(name)
        if any(path.is_relative_to(folder) and not is_hidden(path.relative_to(folder)) for folder in folders):
            yield name


def _remember(write: Write, digests: dict[str, str | None]) -> None:
    replaced = delete(sources).where(sources.c.bot == write.bot, sources.c.name == bindparam("old"))
    write.connection.execute(replaced, [{"old": name} for name in digests])
    if rows := [{"bot": write.bot, "name": name, "digest": digest} for name, digest in digests.items() if digest]:
        write.connection.execute(insert(sources), rows)


def _shared_phrasings(database: Database, bot: str) -> Iterator[str]:
    owners: defaultdict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    with database.read() as connection:
        for row in connection.execute(ENTRIES.live(bot)):
            id, body = row.id, row.body
            for text in (body["question"], *body.get("phrasings", ())):
                owners[exact_key(fold(text)), str(sorted(body.get("tags", {}).items()))][id] = text
    shared = [texts for texts in owners.values() if len(texts) > 1]
    for texts in shared[:_SHARED_SHOWN]:
        yield f"Entries {', '.join(map(shorten, texts))} share the phrasing {shorten(next(iter(texts.values())))}."
    if len(shared) > _SHARED_SHOWN:
        yield f"{len(shared) - _SHARED_SHOWN:,} more phrasings belong to several entries."
