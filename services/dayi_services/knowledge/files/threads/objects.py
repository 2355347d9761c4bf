"""A thread as a JSON object. Exports differ in what is a number or null, and add fields of their own."""

from collections.abc import Iterator
from typing import Any

import msgspec

from dayi_services.knowledge.dates import Dates
from dayi_services.knowledge.files.cells import parse_votes, parse_yes_or_no
from dayi_services.knowledge.thread_records import AnswerRecord, ThreadRecord

_Label = str | int | None
_Date = str | int | float | None
_MOST_UNREAD = 100


class _Answer(msgspec.Struct):
    id: _Label = None
    text: str | None = None
    author: _Label = None
    author_name: _Label = None
    votes: str | int | float | None = None
    accepted: bool | int | str | None = None
    date: _Date = None
    created: _Date = None
    url: str | None = None


class _Thread(msgspec.Struct):
    question: str
    id: _Label = None
    body: str | None = None
    date: _Date = None
    created: _Date = None
    author: _Label = None
    answers: list[_Answer | str] | None = None
    tags: dict[str, str] | list[str] | None = None
    url: str | None = None
    duplicate_of: list[str | int] | None = None
    internal: bool | None = None


_READ = {"type", *_Thread.__struct_fields__}


def parse(fields: dict[str, Any], dates: Dates, unread: set[str]) -> ThreadRecord:
    """`unread` gets the names of the fields that Dayi has no use for."""
    thread = msgspec.convert(fields, _Thread)
    if len(unread) < _MOST_UNREAD:
        unread |= fields.keys() - _READ
        for answer in _answer_objects(fields):
            unread.update(f"answers.{name}" for name in answer.keys() - _Answer.__struct_fields__)
    answers = [_Answer(text=answer) if isinstance(answer, str) else answer for answer in thread.answers or ()]
    tags = dict.fromkeys(thread.tags, "") if isinstance(thread.tags, list) else thread.tags or {}
    return ThreadRecord(
        _text(thread.id),
        thread.question,
        thread.body or "",
        dates.read(_text(thread.date or thread.created)),
        _text(thread.author),
        [_record(answer, dates) for answer in answers],
        dict(sorted(tags.items())),
        thread.url or "",
        list(map(str, thread.duplicate_of or ())),
        internal=thread.internal,
    )


def dates_of(fields: dict[str, Any]) -> Iterator[str]:
    for post in (fields, *_answer_objects(fields)):
        yield _text(post.get("date") or post.get("created"))


def _record(answer: _Answer, dates: Dates) -> AnswerRecord:
    return AnswerRecord(
        _text(answer.id),
        answer.text or "",
        _text(answer.author),
        _text(answer.author_name),
        answer.votes if isinstance(answer.votes, int) else parse_votes(_text(answer.votes)),
        answer.accepted if isinstance(answer.accepted, bool) else parse_yes_or_no(_text(answer.accepted)),
        dates.read(_text(answer.date or answer.created)),
        answer.url or "",
    )


def _answer_objects(fields: dict[str, Any]) -> list[dict[str, Any]]:
    answers = fields.get("answers")
    return [answer for answer in answers if isinstance(answer, dict)] if isinstance(answers, list) else []


def _text(value: object) -> str:
    return "" if value is None else str(value).strip()
