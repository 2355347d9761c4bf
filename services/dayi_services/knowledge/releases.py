"""Publishes releases, rolls back to them, and clears away the old ones."""

import shutil
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Select, delete, func, insert, select, update

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.apis import SPECIALIST
from dayi_runtime.errors import invalid, no_such, shorten
from dayi_services.knowledge import jobs
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.parts import part_named
from dayi_services.knowledge.schema import releases

_KEPT = 3
_FIELDS = ("id", "content_digest", "model", "encoder", "part", "content_revision")


def newest_first(connection: Connection, bot: str, part: str = "") -> list[pb.Release]:
    query = select(releases).filter_by(bot=bot).order_by(releases.c.revision.desc())
    return _listed(connection, query.filter_by(part=part) if part else query)


def answering(connection: Connection, bot: str, part: str) -> pb.Release | None:
    return next(iter(newest_first(connection, bot, part)), None)


def _listed(connection: Connection, query: Select[Any]) -> list[pb.Release]:
    rows = connection.execute(query)
    return [pb.Release(create_time=row.created, **{name: getattr(row, name) for name in _FIELDS}) for row in rows]


def list_releases(database: Database, request: pb.ListReleasesRequest) -> pb.ListReleasesResponse:
    with database.read(request.bot or None) as connection:
        if not request.bot:
            newest = select(func.max(releases.c.revision)).group_by(releases.c.bot, releases.c.part)
            return pb.ListReleasesResponse(
                releases=_listed(connection, select(releases).where(releases.c.revision.in_(newest)))
            )
        return pb.ListReleasesResponse(releases=newest_first(connection, request.bot))


def publish(database: Database, folder: Path, request: pb.PublishReleaseRequest) -> pb.PublishReleaseResponse:
    if not request.release.id.isalnum() or not (folder / request.release.id).is_dir():
        raise invalid(f"Release {shorten(request.release.id)} has no files.")
    part = SPECIALIST if request.release.part == SPECIALIST else part_named(request.release.part).name
    with database.write(request.bot) as write:
        jobs.hold(write.connection, request.lease)
        fields = {name: getattr(request.release, name) for name in _FIELDS} | {"part": part}
        write.connection.execute(
            insert(releases).values(bot=write.bot, revision=write.revision, created=write.time, **fields)
        )
        if request.then_tune:
            jobs.queue(write, SPECIALIST)
        expired = [release.id for release in newest_first(write.connection, write.bot, part)[_KEPT:]]
        write.connection.execute(delete(releases).where(releases.c.bot == write.bot, releases.c.id.in_(expired)))
    for id in expired:
        shutil.rmtree(folder / id, ignore_errors=True)
    return pb.PublishReleaseResponse(revision=write.revision)


def restore(database: Database, request: pb.RestoreReleaseRequest) -> pb.RestoreReleaseResponse:
    with database.write(request.bot) as write:
        restored = update(releases).filter_by(bot=write.bot, id=request.id).values(revision=write.revision)
        if not write.connection.execute(restored).rowcount:
            raise no_such("release", request.id)
    return pb.RestoreReleaseResponse(revision=write.revision)
