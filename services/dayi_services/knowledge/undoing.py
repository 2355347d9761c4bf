"""Keeps what a bot's last imports replaced, and puts it back."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, delete, insert, select, update

from dayi.v1 import editing_pb2 as pb
from dayi.v1.knowledge_pb2 import ImportFilesResponse
from dayi_runtime.errors import no_such
from dayi_services.knowledge.database import Database, Write
from dayi_services.knowledge.parts import BATCH, PARTS, Change, Part
from dayi_services.knowledge.schema import imports, replaced, sources

_KEPT = 20


def keep(write: Write, part: Part[Any], rows: Sequence[Row[Any]]) -> None:
    if rows:
        common = {"revision": write.revision, "part": part.name}
        states = [common | {name: getattr(row, name) for name in Change._fields} for row in rows]
        write.connection.execute(insert(replaced), states)


def record(write: Write, files: list[str], result: ImportFilesResponse, written: int) -> None:
    summary = {"files": files, "added": result.added, "updated": result.updated, "retired": result.retired}
    row = {"bot": write.bot, "revision": write.revision, "summary": summary, "written": written, "created": write.time}
    write.connection.execute(insert(imports).values(row))
    newest = select(imports.c.revision).filter_by(bot=write.bot).order_by(imports.c.revision.desc())
    _forget(write, write.connection.scalars(newest.offset(_KEPT)).all())


def list_imports(database: Database, request: pb.ListImportsRequest) -> pb.ListImportsResponse:
    with database.read(request.bot) as connection:
        rows = connection.execute(select(imports).filter_by(bot=request.bot).order_by(imports.c.revision.desc()))
        listed = [pb.Import(id=str(row.revision), create_time=row.created, **row.summary) for row in rows]
    return pb.ListImportsResponse(imports=listed)


def undo(database: Database, request: pb.UndoImportRequest) -> pb.UndoImportResponse:
    with database.write(request.bot) as write:
        rows = write.connection.execute(select(imports).filter_by(bot=write.bot)).all()
        if not (undone := next((row for row in rows if str(row.revision) == request.id), None)):
            raise no_such("import", request.id)
        restored = sum(_put_back(write, part, undone.revision) for part in PARTS)
        for name in undone.summary["files"]:  # So that the same file counts as changed, and can be imported again.
            write.connection.execute(update(sources).filter_by(bot=write.bot, name=name).values(digest="", stamp=""))
        _forget(write, [undone.revision])
    return pb.UndoImportResponse(restored=restored, left=undone.written - restored, revision=write.revision)


def _put_back(write: Write, part: Part[Any], revision: int) -> int:
    """Only what is still as the import left it."""
    count, last, key = 0, "", part.table.c.id
    untouched = select(key).filter_by(bot=write.bot, imported=revision).order_by(key).limit(BATCH)
    before = select(*replaced.c[Change._fields]).filter_by(revision=revision, part=part.name)
    while ids := write.connection.scalars(untouched.where(key > last)).all():
        states = {row.id: Change(*row) for row in write.connection.execute(before.where(replaced.c.id.in_(ids)))}
        part.store(write, [states.get(id, Change(id, None, "", edited=False)) for id in ids])
        count, last = count + len(ids), ids[-1]
    return count


def _forget(write: Write, revisions: Sequence[int]) -> None:
    for table in (imports, replaced):
        write.connection.execute(delete(table).where(table.c.revision.in_(revisions)))
