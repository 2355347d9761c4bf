"""Threads as a table with one row for each answer."""

from collections.abc import Iterator, Sequence
from itertools import islice

from dayi_models.text.normalize import fold
from dayi_runtime import limits
from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.dates import Dates
from dayi_services.knowledge.files.cells import parse_pairs, parse_votes, parse_yes_or_no
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.scratch import Groups
from dayi_services.knowledge.thread_records import AnswerRecord, ThreadRecord, made_id

_Row = tuple[str, dict[str, str]]  # its place, and its cells by role
_OF_THREAD = ("question", "body", "asker", "tags", "url", "internal", "thread_date")
_OF_ANSWER = {"answer", "answer_id", "author", "author_name"}


def read(sheet: Sheet, notes: list[str]) -> Iterator[Found[ThreadRecord]]:
    roles = set(sheet.header.roles)
    key = next((role for role in ("thread_id", "question_id", "id") if role in roles), "")
    renamed = {key: "thread_id", "score": "votes"}
    if key != "id" and "answer_id" not in roles:
        renamed["id"] = "answer_id"
    if "answer_date" in roles and "thread_date" not in roles:
        renamed["date"] = "thread_date"
    dates = Dates(lambda: (cell for _, row in sheet.read([]) for role, cell in row.items() if role.endswith("date")))

    with Groups.open() as threads:  # A thread's rows need not be together.
        id = ""
        for place, row in sheet.read(notes):
            cells = {renamed.get(role, role): cell for role, cell in row.items()}
            made = made_id("t", cells["question"], cells.get("body", "")) if "question" in cells else ""
            # A row with neither an id nor a question goes on from the row above.
            if not (id := cells.get("thread_id") or made or id):
                raise invalid(f"{place}: The question is empty.")
            threads.add(id, (place, cells))
        for id, rows in threads:
            yield _join(id, list(islice(rows, limits.ANSWERS + 2)), dates)


def _join(id: str, rows: Sequence[_Row], dates: Dates) -> Found[ThreadRecord]:
    shared: dict[str, str] = {}
    answers, days = [], []
    for place, cells in rows:
        with at(place):
            shared = {role: cells[role] for role in _OF_THREAD if role in cells} | shared
            if parse_yes_or_no(cells.get("internal", "")):  # One internal answer makes the whole thread so.
                shared["internal"] = "yes"
            if "question" in cells and fold(cells["question"]) != fold(shared["question"]):
                first_row = rows[0][0].rpartition(", ")[2]
                raise invalid(f"The thread {shorten(id)} has another question in {first_row}.")
            days.append(date := dates.read(cells.get("answer_date") or cells.get("date", "")))
            if cells.keys() & _OF_ANSWER:
                texts = (cells.get(role, "") for role in ("answer_id", "answer", "author", "author_name"))
                votes, accepted = parse_votes(cells.get("votes", "")), parse_yes_or_no(cells.get("accepted", ""))
                answer_id, text, author, name = texts
                answers.append(
                    AnswerRecord(answer_id, text, author or name, name if author else "", votes, accepted, date)
                )
    with at(place := rows[0][0]):
        thread = ThreadRecord(
            id,
            shared.get("question", ""),
            shared.get("body", ""),
            dates.read(shared.get("thread_date", "")) or min(filter(None, days), default=""),
            shared.get("asker", ""),
            answers,
            dict(sorted(parse_pairs(shared.get("tags", "")))),
            shared.get("url", ""),
            internal=parse_yes_or_no(shared["internal"]) if "internal" in shared else None,
        )
        thread.check()
    return Found(thread, place)
