"""A thread's answers, as the experts' history holds them."""

import math
from collections.abc import Iterator
from datetime import datetime

from dayi.v1.thread_pb2 import Answer, Thread
from dayi_models.experts.history import Answered

_EPOCH = datetime(1970, 1, 1)


def answered(thread: Thread, row: int) -> Iterator[Answered]:
    """Each person's best answer. An asker's own replies are no sign of expertise."""
    best: dict[str, Answer] = {}
    for answer in sorted(thread.answers, key=lambda answer: (answer.accepted, answer.votes)):
        if answer.author not in ("", thread.author):
            best[answer.author] = answer
    asked = thread.date or min(filter(None, (answer.date for answer in thread.answers)), default="")
    for author, answer in best.items():
        days = _days(asked), _days(answer.date or asked)
        yield Answered(row, author, answer.author_name, *days, answer.votes, answer.accepted)


def _days(date: str) -> float:
    return (datetime.fromisoformat(date) - _EPOCH).total_seconds() / 86_400 if date else math.nan
