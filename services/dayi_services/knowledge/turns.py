"""The log of questions, and customers' votes."""

from sqlalchemy import delete, select, update

from dayi.v1 import traffic_pb2 as pb
from dayi_runtime.clock import milliseconds
from dayi_runtime.errors import no_such
from dayi_runtime.masking import masked
from dayi_services.knowledge.conversations import session_key
from dayi_services.knowledge.database import Database, insert_new
from dayi_services.knowledge.schema import bots, deleted_bots, turns

DAY = 86_400_000
_TRANSCRIPT = 50


def log(database: Database, request: pb.LogTurnsRequest) -> pb.LogTurnsResponse:
    bot = request.bot
    rows = [
        {
            "id": turn.id,
            "bot": bot,
            "time": turn.time,
            "session": session_key(f"{bot} {turn.session}"),
            "question": " ".join(masked(turn.question).replace("\0", "").split()),
            "kind": turn.kind,
            "confidence": turn.confidence,
            "entry_id": turn.entry_id,
            "reply": turn.reply.replace("\0", ""),
            "waiting": turn.doubtful,
        }
        for turn in request.turns
    ]
    with database.aside() as connection:
        insert_new(connection, turns, rows)
        for turn, row in zip(request.turns, rows, strict=True):
            if turn.picked:
                earlier = select(turns.c.id).filter_by(session=row["session"]).where(turns.c.id < turn.id)
                last = earlier.order_by(turns.c.id.desc()).limit(1).scalar_subquery()
                connection.execute(update(turns).filter_by(id=last, kind="clarify").values(picked_id=turn.entry_id))
        # A gateway may still have been holding turns when their bot was deleted.
        if deleted := connection.execute(select(deleted_bots).filter_by(name=bot)).first():
            late = delete(turns).filter_by(bot=bot)
            is_made_anew = connection.scalar(select(bots.c.name).filter_by(name=bot))
            connection.execute(late.where(turns.c.time < deleted.time) if is_made_anew else late)
    return pb.LogTurnsResponse()


def put_feedback(database: Database, request: pb.PutFeedbackRequest) -> pb.PutFeedbackResponse:
    vote = update(turns).filter_by(bot=request.bot, id=request.reply_id).values(helpful=request.helpful)
    with database.aside() as connection:
        if not connection.execute(vote if request.helpful else vote.values(waiting=True)).rowcount:
            raise no_such("reply", request.reply_id)
    return pb.PutFeedbackResponse()


def get_transcript(database: Database, request: pb.GetTranscriptRequest) -> pb.GetTranscriptResponse:
    with database.read() as connection:
        if not (session := connection.scalar(select(turns.c.session).filter_by(bot=request.bot, id=request.reply_id))):
            raise no_such("reply", request.reply_id)
        shown = select(*turns.c["id", "time", "session", "question", "kind", "reply"]).filter_by(session=session)
        rows = connection.execute(shown.order_by(turns.c.id.desc()).limit(_TRANSCRIPT)).all()
    return pb.GetTranscriptResponse(turns=[row._asdict() for row in reversed(rows)])


def expire(database: Database, days: int) -> None:
    with database.aside() as connection:
        is_old = turns.c.time < milliseconds() - days * DAY
        connection.execute(
            delete(turns).where(turns.c.bot.in_(select(bots.c.name)), is_old)
        )  # The index starts with the bot.
