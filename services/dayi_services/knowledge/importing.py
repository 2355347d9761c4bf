"""Brings a bot in line with its files, all or nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.text.normalize import exact_key, fold
from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge import ownership, schema, undoing
from dayi_services.knowledge.database import Database, Write, current_revision
from dayi_services.knowledge.files.formats import is_hidden, read_file, with_companions
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.parts import ENTRIES, PARTS
from dayi_services.knowledge.records import stated_visibility
from dayi_services.knowledge.staging import Staging

_SHARED_SHOWN = 5
_SAMPLES, _SAMPLE_CHARACTERS = 10, 300
# Raise this when unchanged files should be read again.
_READERS = "2"


class _Memo(NamedTuple):
    """What is remembered of a file: a row of `sources`."""

    digest: str = ""
    stamp: str = ""
    counts: Mapping[str, int] | None = None
    internal: bool | None = None


def import_files(
    database: Database, request: pb.ImportFilesRequest, sources: Sequence[Source]
) -> pb.ImportFilesResponse:
    if request.overwrite and request.keep_existing:
        raise invalid("Choose --overwrite or --keep-existing, not both.")
    with database.read() as connection:
        result = pb.ImportFilesResponse(revision=current_revision(connection))
        rows = connection.execute(select(schema.sources).filter_by(bot=request.bot))
        stored = {row.name: _Memo(row.digest, row.stamp, row.counts, row.internal) for row in rows}
        owned = select(schema.documents.c.source, schema.documents.c.id).filter_by(bot=request.bot)
        document_ids = dict(connection.execute(owned.order_by("revision")).all())

    with Staging.open() as staging:
        notes: list[str] = []
        memos: dict[str, _Memo] = {}
        for source in with_companions(sources):
            # A document keeps its id, whether it is imported alone or with its folder.
            source = replace(
                source, document_id=document_ids.get(source.name, source.document_id), columns=request.columns
            )
            memos[source.name] = _stage(source, stored.get(source.name, _Memo()), request, staging, notes)
        totals: dict[str, Any] = sum((Counter(memo.counts) for memo in memos.values()), Counter[str]())
        result.MergeFrom(pb.ImportFilesResponse(notes=notes, **totals))
        if request.dry_run:
            result.samples.extend(_sample(part.name, body) for part in PARTS for body in staging.first(part, _SAMPLES))
            return result

        # An unchanged file is left alone, so that a restart neither undoes edits by hand nor stops at them.
        changed = {
            name for name in memos if request.overwrite or memos[name].digest != stored.get(name, _Memo()).digest
        }
        staging.keep(changed)
        gone = list(_gone(stored.keys() - memos.keys(), request.folders))
        result.notes.extend(f"{name} is no longer in its folder, so what it brought is retired." for name in gone)
        news = {name: memo for name, memo in memos.items() if name in changed or memo != stored[name]}
        if news or gone:
            with database.write(request.bot, create=True) as write:
                files = dict.fromkeys([*sorted(changed), *gone])
                written = sum(ownership.apply(write, part, files, staging, request, result) for part in PARTS)
                _remember(write, news, gone)
                if written:
                    undoing.record(write, list(files), result, written)
            result.revision = write.revision
            result.notes.extend(_shared_phrasings(database, request.bot) if result.entries and changed else ())
    return result


def _stage(source: Source, before: _Memo, request: pb.ImportFilesRequest, staging: Staging, notes: list[str]) -> _Memo:
    internal = before.internal if (stated := stated_visibility(request)) is None else stated
    stamp = f"{_READERS} {internal} {source.columns} {source.digest()}"
    if stamp == before.stamp and before.counts and not (request.overwrite or request.dry_run):
        return before
    digest, counts = staging.add(source.name, read_file(source, notes), internal)
    # A manual or an archive takes long to read again. A sheet of entries does not, and its notes are worth repeating.
    return _Memo(digest, "" if counts["entries"] else stamp, dict(+counts), internal)


def _sample(part: str, body: Mapping[str, Any]) -> pb.Sample:
    title = body.get("question") or body.get("title") or body.get("a") or ", ".join(body.get("words", ()))
    replies = (answer.get("text") for answer in body.get("answers", ())) if part == "threads" else iter(())
    text = body.get("answer") or body.get("text") or body.get("b") or next(replies, None) or ""
    return pb.Sample(part=part, title=title, text=text[:_SAMPLE_CHARACTERS], phrasings=len(body.get("phrasings", ())))


def _gone(absent: Iterable[str], folders: Sequence[str]) -> Iterator[str]:
    for name in sorted(absent):
        path = PurePath(name)
        if any(path.is_relative_to(folder) and not is_hidden(path.relative_to(folder)) for folder in folders):
            yield name


def _remember(write: Write, memos: Mapping[str, _Memo], gone: Sequence[str]) -> None:
    table = schema.sources
    replaced = delete(table).where(table.c.bot == write.bot, table.c.name == bindparam("old"))
    write.connection.execute(replaced, [{"old": name} for name in (*memos, *gone)])
    if rows := [{"bot": write.bot, "name": name} | memo._asdict() for name, memo in memos.items()]:
        write.connection.execute(insert(table), rows)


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
