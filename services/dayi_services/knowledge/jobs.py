"""The trainers' queue. A job is queued with the edit that calls for it, and leased to one trainer at a time."""

import uuid
from datetime import timedelta

from grpc import StatusCode
from sqlalchemy import ColumnElement, Connection, and_, case, delete, insert, or_, select, update

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.apis import SPECIALIST
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.database import Database, Write, now
from dayi_services.knowledge.schema import jobs

_QUIET = timedelta(seconds=1)  # Edits come in bursts.
_LEASE = timedelta(seconds=10)


def queue(write: Write, part: str) -> None:
    due = write.time + _QUIET
    sooner = case((and_(jobs.c.lease == "", jobs.c.due > due), due), else_=jobs.c.due)
    queued = update(jobs).filter_by(bot=write.bot, part=part).values(revision=write.revision, due=sooner)
    if not write.connection.execute(queued).rowcount:
        write.connection.execute(
            insert(jobs).values(bot=write.bot, part=part, revision=write.revision, due=due, lease="")
        )


def claim(database: Database, request: pb.ClaimJobRequest) -> pb.ClaimJobResponse:
    named = {"bot": request.bot, "part": request.part} if request.bot else {}
    is_free = or_(jobs.c.due <= now(), jobs.c.lease == "") if named else jobs.c.due <= now()
    in_lane = jobs.c.part == SPECIALIST if request.part == SPECIALIST else jobs.c.part != SPECIALIST
    first = select(jobs).filter_by(**named).where(is_free, in_lane).order_by(jobs.c.due).limit(1)
    with database.read(request.bot or None) as connection:
        if not named and not connection.execute(first).first():  # An idle trainer writes nothing.
            return pb.ClaimJobResponse()
    with database.turn() as connection:
        if named and not connection.execute(select(jobs).filter_by(**named)).first():
            connection.execute(insert(jobs).values(**named, revision=0, due=now(), lease=""))
        if not (row := connection.execute(first).first()):
            return pb.ClaimJobResponse()
        job = pb.Job(bot=row.bot, part=row.part, lease=uuid.uuid4().hex, revision=row.revision)
        connection.execute(
            update(jobs).filter_by(bot=row.bot, part=row.part).values(lease=job.lease, due=now() + _LEASE)
        )
    return pb.ClaimJobResponse(job=job)


def renew(database: Database, request: pb.RenewJobRequest) -> pb.RenewJobResponse:
    with database.turn() as connection:
        hold(connection, request.job.lease, stage=request.stage, done=request.done)
    return pb.RenewJobResponse()


def hold(connection: Connection, lease: str, **progress: object) -> None:
    if not connection.execute(update(jobs).where(_held(lease)).values(due=now() + _LEASE, **progress)).rowcount:
        raise ServiceError(StatusCode.ABORTED, "Another trainer has taken the job over.")


def finish(database: Database, request: pb.FinishJobRequest) -> pb.FinishJobResponse:
    held = _held(request.job.lease)
    with database.turn() as connection:
        if not request.HasField("retry_seconds"):
            connection.execute(delete(jobs).where(held, jobs.c.revision == request.job.revision))
        pause = timedelta(seconds=request.retry_seconds) if request.HasField("retry_seconds") else _QUIET
        connection.execute(
            update(jobs).where(held).values(lease="", due=now() + pause, stage="", done=0, error=request.error)
        )
    return pb.FinishJobResponse()


def _held(lease: str) -> ColumnElement[bool]:
    return and_(jobs.c.lease == lease, jobs.c.lease != "")
