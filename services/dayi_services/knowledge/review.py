"""The questions that wait for the owner, and what the owner's verdict teaches the bot."""

import re
import secrets

from sqlalchemy import Connection, func, select, update

from dayi.v1 import traffic_pb2 as pb
from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large
from dayi_services.knowledge.database import Database, Write
from dayi_services.knowledge.entries import read_record
from dayi_services.knowledge.parts import ENTRIES
from dayi_services.knowledge.records import Record
from dayi_services.knowledge.schema import turns

_MASK = re.compile(r"\*{5,}")


def list_doubts(database: Database, request: pb.ListDoubtsRequest) -> pb.ListDoubtsResponse:
    disliked, unanswered = turns.c.helpful.is_(False), turns.c.kind == "no_answer"
    query = select(
        turns.c.question,
        func.count().filter(~disliked, unanswered).label("unanswered"),
        func.count().filter(~disliked, ~unanswered).label("unsure"),
        func.count().filter(disliked).label("disliked"),
        func.min(turns.c.confidence).label("confidence"),
        func.max(turns.c.picked_id).label("picked_id"),
        func.max(turns.c.time).label("time"),
    )
    query = query.filter_by(bot=request.bot, waiting=True).where(turns.c.question != "").group_by(turns.c.question)
    with database.read(request.bot) as connection:
        rows = connection.execute(
            query.order_by(func.count().desc(), func.max(turns.c.time).desc()).limit(limits.DOUBTS)
        )
        return pb.ListDoubtsResponse(doubts=[row._asdict() for row in rows])


def resolve(database: Database, request: pb.ResolveDoubtsRequest) -> pb.ResolveDoubtsResponse:
    if len(request.questions) + len(request.others) > 2 * limits.DOUBTS:
        raise too_large(f"One verdict can settle at most {2 * limits.DOUBTS:,} questions.")
    with database.write(request.bot) as write:
        _close(write.connection, request)
        if request.action == "dismiss":
            return pb.ResolveDoubtsResponse(revision=write.revision)
        entry = _taught(write, request)
        ENTRIES.edit(write, entry.id, entry)
    return pb.ResolveDoubtsResponse(entry_id=entry.id, revision=write.revision)


def _close(connection: Connection, request: pb.ResolveDoubtsRequest) -> None:
    waiting = (
        update(turns)
        .filter_by(bot=request.bot, waiting=True)
        .where(turns.c.question.in_([*request.questions, *request.others]))
    )
    connection.execute(waiting.values(waiting=False))


def _taught(write: Write, request: pb.ResolveDoubtsRequest) -> Record:
    if not (texts := [text for asked in request.questions if (text := " ".join(_MASK.sub(" ", asked).split()))]):
        raise invalid("There is no question to learn from.")
    match request.action:
        case "phrasing":
            entry = read_record(write, request.entry_id)
        case "entry" | "refuse":
            is_refusal = request.action == "refuse"
            entry = Record(
                f"q{secrets.token_hex(5)}", texts[0], "" if is_refusal else request.answer, refusal=is_refusal
            )
        case _:
            raise invalid("The action is 'phrasing', 'entry', 'refuse' or 'dismiss'.")
    entry.add_phrasings(texts)
    return entry
