"""Keeps conversations for the gateways, so that any of them can take the next question."""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from dayi.v1 import knowledge_pb2 as pb
from dayi_services.knowledge.database import Database, now, upsert
from dayi_services.knowledge.schema import conversations

_KEPT = timedelta(days=1)


def get(database: Database, request: pb.GetConversationsRequest) -> pb.GetConversationsResponse:
    keys = list(map(session_key, request.sessions))
    with database.read() as connection:
        rows = connection.execute(
            select(conversations).filter_by(bot=request.bot).where(conversations.c.session.in_(keys))
        )
        stored = {row.session: {"language": row.language, "suggestions": row.suggestions} for row in rows}
    found = [
        pb.Conversation(session=session, **stored.get(key, {}))
        for session, key in zip(request.sessions, keys, strict=True)
    ]
    return pb.GetConversationsResponse(conversations=found)


def put(database: Database, request: pb.PutConversationsRequest) -> pb.PutConversationsResponse:
    latest = {session_key(one.session): one for one in request.conversations}
    common = {"bot": request.bot, "updated": now()}
    # In one order, so that two writers cannot each wait for the other.
    rows = [
        common | {"session": key, "language": latest[key].language, "suggestions": list(latest[key].suggestions)}
        for key in sorted(latest)
    ]
    with suppress(IntegrityError), database.aside() as connection:  # The bot has been deleted.
        upsert(connection, conversations, rows)
    return pb.PutConversationsResponse()


def expire(database: Database) -> None:
    with database.aside() as connection:
        connection.execute(delete(conversations).where(conversations.c.updated < now() - _KEPT))


def session_key(session: str) -> str:
    return sha256(session.encode()).hexdigest()[:32]
