"""Counts what is in the log."""

from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, String, func, literal_column, select

from dayi.v1 import traffic_pb2 as pb
from dayi_runtime.clock import milliseconds
from dayi_runtime.errors import invalid
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.schema import turns
from dayi_services.knowledge.turns import DAY

_DAYS, _MOST_DAYS = 30, 366
_TOP = 10
_COUNTS = (
    func.count().label("questions"),
    func.count().filter(turns.c.kind.in_(["faq", "document", "community"])).label("answered"),
    func.count().filter(turns.c.helpful.is_(True)).label("helpful"),
    func.count().filter(turns.c.helpful.is_(False)).label("unhelpful"),
)


def get(database: Database, request: pb.GetStatisticsRequest) -> pb.GetStatisticsResponse:
    offset = 60_000 * request.utc_offset_minutes
    if not 0 <= request.days <= _MOST_DAYS or abs(offset) > DAY:
        raise invalid(f"days must be from 1 to {_MOST_DAYS}, and utc_offset_minutes within a day.")
    today = (milliseconds() + offset) // DAY
    days = range(today + 1 - (request.days or _DAYS), today + 1)
    counted = turns.c.bot == request.bot, turns.c.time >= days[0] * DAY - offset, turns.c.kind != "social"

    with database.read(request.bot) as connection:

        def tallies(name: ColumnElement[Any], most: int, *only: ColumnElement[bool]) -> list[pb.Tally]:
            query = select(name.label("name"), *_COUNTS).where(*counted, *only).group_by(literal_column("name"))
            rows = connection.execute(query.order_by(func.count().desc(), literal_column("name")).limit(most))
            return [pb.Tally(**row._asdict()) for row in rows]

        by_day = {tally.name: tally for tally in tallies(((turns.c.time + offset) // DAY).cast(String), _MOST_DAYS + 1)}
        response = pb.GetStatisticsResponse(
            top_entries=tallies(turns.c.entry_id, _TOP, turns.c.kind == "faq"),
            top_questions=tallies(turns.c.question, _TOP),
        )
    for day in days:
        response.days.append(by_day.get(str(day), pb.Tally()))
        response.days[-1].name = (date(1970, 1, 1) + timedelta(day)).isoformat()
    return response
