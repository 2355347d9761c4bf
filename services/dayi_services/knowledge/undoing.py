"""Keeps what a bot's last imports replaced, and puts it back. That never makes anything public."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from more_itertools import chunked
from sqlalchemy import bindparam, delete, insert, select, update

from dayi.v1 import editing_pb2 as pb
from dayi.v1.knowledge_pb2 import ImportFilesResponse
from dayi_runtime.errors import no_such
from dayi_services.knowledge.database import Database, Write
from dayi_services.knowledge.parts import BATCH, PARTS, Change, Part
from dayi_services.knowledge.schema import folders, imports, replaced, sources
from dayi_services.knowledge.visibility import InternalText, with_visibility

_KEPT = 20
_COUNTS = ("added", "updated", "retired")


class Opened(NamedTuple):
    """What an import made public for later imports too, each with the choice that it had before."""

    files: Mapping[str, bool | None]
    folders: Mapping[str, bool | None]


def keep(write: Write, part: Part[Any], states: Sequence[Change]) -> None:
    if states:
        common = {"revision": write.revision, "part": part.name}
        write.connection.execute(insert(replaced), [common | state._asdict() for state in states])


def record(write: Write, files: list[str], result: ImportFilesResponse, written: int, opened: Opened) -> None:
    summary = {name: getattr(result, name) for name in (*_COUNTS, "made_public")}
    summary |= {"files": files, "opened_files": opened.files, "opened_folders": opened.folders}
    row = {"bot": write.bot, "revision": write.revision, "summary": summary, "written": written, "created": write.time}
    write.connection.execute(insert(imports).values(row))
    newest = select(imports.c.revision).filter_by(bot=write.bot).order_by(imports.c.revision.desc())
    _forget(write, write.connection.scalars(newest.offset(_KEPT)).all())


def rename(write: Write, moved_from: Mapping[str, str]) -> None:
    """An import is undone for its files under the names that they have now."""
    if not moved_from:
        return
    moved_to = {old: new for new, old in moved_from.items()}
    for row in write.connection.execute(select(imports).filter_by(bot=write.bot)).all():
        files = [moved_to.get(name, name) for name in row.summary["files"]]
        opened = {moved_to.get(name, name): was for name, was in row.summary.get("opened_files", {}).items()}
        summary = row.summary | {"files": files, "opened_files": opened}
        write.connection.execute(update(imports).filter_by(revision=row.revision).values(summary=summary))
        states = update(replaced).where(replaced.c.revision == row.revision, replaced.c.source == bindparam("old"))
        names = [{"old": old, "new": new} for old, new in moved_to.items()]
        write.connection.execute(states.values(source=bindparam("new")), names)


def list_imports(database: Database, request: pb.ListImportsRequest) -> pb.ListImportsResponse:
    response = pb.ListImportsResponse()
    with database.read(request.bot) as connection:
        for row in connection.execute(select(imports).filter_by(bot=request.bot).order_by(imports.c.revision.desc())):
            shown = {name: row.summary[name] for name in ("files", *_COUNTS)}
            response.imports.add(id=str(row.revision), create_time=row.created, **shown)
    return response


def undo(database: Database, request: pb.UndoImportRequest) -> pb.UndoImportResponse:
    with database.write(request.bot) as write:
        rows = write.connection.execute(select(imports).filter_by(bot=write.bot)).all()
        if not (undone := next((row for row in rows if str(row.revision) == request.id), None)):
            raise no_such("import", request.id)
        response = pb.UndoImportResponse(revision=write.revision)
        text = InternalText(write.connection, write.bot)
        for part in PARTS:
            _put_back(write, part, undone.revision, text, response)
            if undone.summary.get("made_public"):
                _hide_again(write, part, undone.revision)
        response.left = undone.written - response.restored
        _restore_files(write, undone.summary)
        _forget(write, [undone.revision])
    return response


def _put_back(
    write: Write, part: Part[Any], revision: int, text: InternalText, response: pb.UndoImportResponse
) -> None:
    """Only what is still as the import left it."""
    last, key = "", part.table.c.id
    untouched = part.states(write.bot).filter_by(imported=revision).order_by(key).limit(BATCH)
    before = select(*replaced.c[Change._fields]).filter_by(revision=revision, part=part.name)
    while current := [Change._make(row) for row in write.connection.execute(untouched.where(key > last))]:
        found = write.connection.execute(before.where(replaced.c.id.in_([now.id for now in current])))
        states, changes = {row.id: Change._make(row) for row in found}, []
        for now in current:
            state = states.get(now.id, Change(now.id, None))
            # What comes back may have become internal under another id.
            if not state.internal and (now.internal or (state.body and text.is_most_of(part, state.body))):
                state = _hidden(state)._replace(marked=now.marked)
                response.kept_internal += bool(state.body)
            changes.append(state)
        part.store(write, changes)
        response.restored, last = response.restored + len(current), current[-1].id


def _hide_again(write: Write, part: Part[Any], revision: int) -> None:
    """An item that has been edited since keeps the edit, but not the audience that the import gave it."""
    before = select(*replaced.c[Change._fields]).filter_by(revision=revision, part=part.name)
    rows = write.connection.execute(before.execution_options(yield_per=BATCH))
    for ids in chunked([row.id for row in rows if Change._make(row).internal], BATCH):
        current = part.find_all(write.connection, write.bot, ids).values()
        part.store(write, [_hidden(now) for now in current if not now.internal])


def _hidden(state: Change) -> Change:
    body, base = (one and with_visibility(one, True) for one in (state.body, state.base))
    return state._replace(body=body, base=base, was_internal=not body, marked=False)


def _restore_files(write: Write, summary: Mapping[str, Any]) -> None:
    execute, bot = write.connection.execute, write.bot
    for name in summary["files"]:  # So that the same file counts as changed, and can be imported again.
        execute(update(sources).filter_by(bot=bot, name=name).values(digest="", stamp="", fingerprint=""))
    for name, was in summary.get("opened_files", {}).items():
        execute(update(sources).filter_by(bot=bot, name=name, internal=False).values(internal=was))
    for name, was in summary.get("opened_folders", {}).items():
        restoring = update(folders).values(internal=True) if was else delete(folders)
        execute(restoring.filter_by(bot=bot, name=name, internal=False))


def _forget(write: Write, revisions: Sequence[int]) -> None:
    for table in (imports, replaced):
        write.connection.execute(delete(table).where(table.c.revision.in_(revisions)))
