"""Brings a bot in line with its files, all or nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from more_itertools import chunked, consume
from sqlalchemy import Connection

from dayi.v1 import knowledge_pb2 as pb
from dayi_models.text.normalize import exact_key, fold
from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge import renames, undoing
from dayi_services.knowledge.database import Database, Write, current_revision
from dayi_services.knowledge.files.formats import is_document
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.import_report import Report, sample
from dayi_services.knowledge.known_files import KnownFiles, Memo
from dayi_services.knowledge.parts import BATCH, ENTRIES, PARTS, Change
from dayi_services.knowledge.planning import PlannedFile, Planner
from dayi_services.knowledge.reading import FileRead, Reader, ReadJob, read
from dayi_services.knowledge.records import stated_visibility
from dayi_services.knowledge.staging import Staging

_SHARED_SHOWN = 5
_SAMPLES = 10
# Raise this when unchanged files should be read again.
_READERS = "3"


def import_files(
    database: Database, request: pb.ImportFilesRequest, sources: Sequence[Source], reader: Reader = read
) -> pb.ImportFilesResponse:
    if request.overwrite and request.keep_existing:
        raise invalid("Choose --overwrite or --keep-existing, not both.")
    with database.read() as connection:
        known = KnownFiles(connection, request.bot, sources)
    sources = [replace(source, columns=request.columns) for source in known.with_ids(sources)]
    with TemporaryDirectory(prefix="dayi-") as folder:
        job = ReadJob(sources, _unchanged(known, request), str(Path(folder, "staging.sqlite")))
        reading = reader(job)
        with Staging.open(job.staging) as staging:
            run = _Import(request, known, staging, reading.notes)
            with database.read() as connection:
                run.prepare(connection, sources, reading.files)
                if request.dry_run:
                    run.preview(connection)
                    return run.result
            if run.has_news:
                with database.write(request.bot, create=True) as write:
                    run.store(write)
    if run.result.entries and run.planned:
        run.result.notes.extend(_shared_phrasings(database, request.bot))
    return run.result


def _unchanged(known: KnownFiles, request: pb.ImportFilesRequest) -> dict[str, str]:
    """The fingerprints with which files need not be read."""
    if request.overwrite or request.restore_deleted or request.dry_run:
        return {}
    return {
        name: memo.fingerprint or ""
        for name, memo in known.memos.items()
        if memo.stamp == _READERS and stated_visibility(request) in (None, memo.internal)
    }


class _Import:
    def __init__(self, request: pb.ImportFilesRequest, known: KnownFiles, staging: Staging, notes: list[str]) -> None:
        self._request, self._known, self._staging = request, known, staging
        self.result = pb.ImportFilesResponse(notes=notes)
        self._report = Report(self.result)
        self._folders_before = dict(known.folders)
        self._origins = renames.Origins({}, {})
        self._memos: dict[str, Memo] = {}
        self._gone: list[str] = []
        self.planned: dict[str, PlannedFile] = {}

    @property
    def has_news(self) -> bool:
        is_as_remembered = all(memo == self._known.memos.get(name) for name, memo in self._memos.items())
        return bool(self.planned) or not is_as_remembered or self._known.folders != self._folders_before

    def prepare(self, connection: Connection, sources: Sequence[Source], files: Mapping[str, FileRead]) -> None:
        """Works out which files have moved, changed or gone, and who may be told what each brings."""
        request, known, result = self._request, self._known, self.result
        self._origins = renames.find_origins(connection, request.bot, known, files, self._staging)
        for new, old in self._origins.moved_from.items():
            result.notes.append(f"{new} was {old}, and keeps its edits and who may be told it.")
            known.follow(old, new)
        if (stated := stated_visibility(request)) is not None:
            known.choose_for(request.folders, stated)
        for source in sources:
            if source.name in files:
                self._consider(source, files[source.name])
        self._gone = list(known.gone_from(request.folders, {*files, *self._origins.moved_from.values()}))
        result.notes.extend(f"{name} is no longer in its folder, so what it brought is retired." for name in self._gone)
        self.planned |= dict.fromkeys(self._gone, PlannedFile())

        totals: dict[str, Any] = sum((Counter(memo.counts) for memo in self._memos.values()), Counter[str]())
        totals.pop("internal", None)  # Edits by hand count too.
        result.MergeFrom(pb.ImportFilesResponse(revision=current_revision(connection), **totals))
        self._count_unplanned(connection)
        for part in PARTS if request.dry_run else ():
            result.samples.extend(sample(part.name, body) for body in self._staging.first(part.name, _SAMPLES))
        self._staging.keep(self.planned)

    def preview(self, connection: Connection) -> None:
        planner = self._planner(connection)
        for part in PARTS:
            consume(planner.steps(part))

    def store(self, write: Write) -> None:
        planner, written = self._planner(write.connection), 0
        for part in PARTS:
            for steps in chunked(planner.steps(part), BATCH):
                undoing.keep(write, part, [step.before for step in steps if step.before])
                part.pass_on_history(write, {step.former_id: step.change.id for step in steps if step.former_id})
                part.store(write, [step.change._replace(imported=write.revision) for step in steps])
                written += len(steps)
        self._report.check(is_remote=not self._known.sees_disk)

        for name in self.planned.keys() & self._memos.keys():
            memo = self._memos[name]
            memo = memo._replace(counts={**(memo.counts or {}), "internal": planner.internal[name]})
            # It is planned again next time, so that --public takes effect, and the owner is reminded until then.
            self._memos[name] = memo._replace(digest="", stamp="") if planner.kept_internal[name] else memo
        moved_from = self._origins.moved_from
        self._known.store(write, self._memos, forgotten=[*self._gone, *moved_from.values()])
        if written:
            undoing.record(write, list(self.planned), self.result, written, self._opened())
        renames.rename(write, moved_from)
        undoing.rename(write, moved_from)
        self.result.revision = write.revision

    def _planner(self, connection: Connection) -> Planner:
        moved_from, vanished = self._origins.moved_from, self._known.vanished
        return Planner(connection, self._request, self.planned, moved_from, vanished, self._staging, self._report)

    def _before(self, name: str) -> Memo:
        return self._known.memos.get(self._origins.moved_from.get(name, name), Memo())

    def _consider(self, source: Source, file: FileRead) -> None:
        name, before = source.name, self._before(source.name)
        if not file.digest:
            self._memos[name] = before
            return
        choice = self._choice(name)
        # A manual or an archive takes long to read again. A sheet does not, and its notes are worth repeating.
        stamp = "" if "entries" in file.counts else _READERS
        counts = {**file.counts, "internal": (before.counts or {}).get("internal", 0)}
        self._memos[name] = Memo(
            file.digest, stamp, counts, choice, file.fingerprint, source.document_id, source.id_scope
        )
        was = before.digest, before.stamp, before.internal
        is_same = name in self._known.memos and (file.digest, stamp, choice) == was
        if not is_same or self._request.overwrite or self._request.restore_deleted:
            # Where a page's bytes are not known, the readers are as likely to have changed as the page.
            has_same_bytes = is_document(name) if before.fingerprint is None else before.fingerprint == file.fingerprint
            self.planned[name] = PlannedFile(choice, is_changed=file.digest != before.digest and not has_same_bytes)

    def _choice(self, name: str) -> bool | None:
        """Whether the owner has made the file internal or public."""
        if (stated := stated_visibility(self._request)) is not None:
            return stated
        if name not in self._known.memos and not self._before(name).internal:
            if folder := self._known.internal_folder_of(name):
                self.result.notes.append(f"{name} is internal, as its folder {folder} is.")
                return True
            if original := self._origins.copied_from.get(name):
                self.result.notes.append(f"{name} is internal, since it is mostly the same as {original}, which is.")
                return True
        return self._before(name).internal

    def _count_unplanned(self, connection: Connection) -> None:
        """Unchanged files are left alone, but the owner should know where edits by hand have departed from them."""
        if not (names := self._memos.keys() - self.planned.keys()):
            return
        self.result.internal += sum((self._memos[name].counts or {}).get("internal", 0) for name in names)
        for part in PARTS:
            for row in starmap(Change, connection.execute(part.states(self._request.bot).filter_by(edited=True))):
                if row.source in names and row.base:
                    self.result.internal += bool(row.body and row.internal) - bool(row.base.get("internal"))
                    if not row.body:
                        self._report.add("still_deleted", part, row.id, row.base)

    def _opened(self) -> undoing.Opened:
        files = {name: self._before(name).internal for name, memo in self._memos.items() if memo.internal is False}
        folders = {name: self._folders_before.get(name) for name, now in self._known.folders.items() if not now}
        return undoing.Opened(
            *({name: was for name, was in one.items() if was is not False} for one in (files, folders))
        )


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
