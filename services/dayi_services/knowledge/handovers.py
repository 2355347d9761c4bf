"""Conversations that wait to be delivered to a person. They leave the database once they have been."""

import logging
from datetime import timedelta

from sqlalchemy import delete, select, update

from dayi.v1 import traffic_pb2 as pb
from dayi_services.knowledge.database import Database, insert_new, now
from dayi_services.knowledge.schema import bots, handovers

_AT_ONCE = 20
_LEASE = timedelta(seconds=15)
_SHORTEST_PAUSE, _LONGEST_PAUSE = timedelta(seconds=1), timedelta(hours=1)
_KEPT = timedelta(days=7)

_log = logging.getLogger(__name__)


def create(database: Database, request: pb.CreateHandoverRequest) -> pb.CreateHandoverResponse:
    row = {"id": request.id, "bot": request.bot, "body": request.body, "created": now(), "due": now(), "error": ""}
    with database.aside() as connection:
        insert_new(connection, handovers, [row])
    return pb.CreateHandoverResponse()


def claim(database: Database, _: pb.ClaimHandoversRequest) -> pb.ClaimHandoversResponse:
    due = select(handovers, *bots.c["settings", "webhook_secret"]).join(bots).where(handovers.c.due <= now())
    with database.read() as connection:
        if not connection.execute(due.limit(1)).first():  # An idle trainer writes nothing.
            return pb.ClaimHandoversResponse()
    with database.turn() as connection:
        rows = connection.execute(due.order_by(handovers.c.due).limit(_AT_ONCE)).all()
        connection.execute(
            update(handovers).where(handovers.c.id.in_([row.id for row in rows])).values(due=now() + _LEASE)
        )
    return pb.ClaimHandoversResponse(
        handovers=[
            pb.Handover(
                id=row.id,
                bot=row.bot,
                body=row.body,
                url=(row.settings or {}).get("webhook_url"),
                secret=row.webhook_secret,
            )
            for row in rows
        ]
    )


def finish(database: Database, request: pb.FinishHandoverRequest) -> pb.FinishHandoverResponse:
    with database.turn() as connection:
        if row := connection.execute(select(*handovers.c["bot", "created"]).filter_by(id=request.id)).first():
            age = now() - row.created
            if request.error and age < _KEPT:
                due = now() + min(max(age / 2, _SHORTEST_PAUSE), _LONGEST_PAUSE)
                connection.execute(update(handovers).filter_by(id=request.id).values(due=due, error=request.error))
            else:
                connection.execute(delete(handovers).filter_by(id=request.id))
                if request.error:
                    _log.warning(
                        "The webhook of bot %r did not take %s in a week: %s", row.bot, request.id, request.error
                    )
    return pb.FinishHandoverResponse()
