"""Scores a bot's replies against labelled questions."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from dayi_gateway.messages import Reply

_ANSWERS = "faq", "document", "community"
_LONGEST_SECTION = 3_000  # characters. A longer reply could hold the answer only by holding everything.
_LISTED = 10


class Labelled(msgspec.Struct):
    question: str
    articles: list[str]  # the ids of the entries, documents or threads that answer. With none, it should be refused.
    shows: list[str] = []  # words that a whole answer has


class Outcome(NamedTuple):
    labelled: Labelled
    reply: Reply
    clicked: Sequence[Reply] = ()  # what each of its suggestions gives

    def is_right(self, reply: Reply) -> bool:
        return (
            source_of(reply) in self.labelled.articles
            and (reply.kind != "document" or len(reply.text) <= _LONGEST_SECTION)
            and all(words in reply.text for words in self.labelled.shows)
        )


class Confusion(msgspec.Struct):
    expected: str
    got: str
    count: int
    example: str


class Miss(msgspec.Struct):
    question: str
    expected: list[str]
    kind: str
    got: str
    confidence: float


class Scores(msgspec.Struct):
    """A rate is None when the file has no questions of its kind."""

    questions: int
    in_scope: int
    out_of_scope: int
    right: float | None
    precision: float | None
    reach: float | None
    accuracy: float | None
    answered_rightly: float | None
    answered_wrongly: float | None
    in_scope_refused: float | None
    out_of_scope_refused: float | None
    overall: float | None
    confused: list[Confusion]
    misses: list[Miss]


def source_of(reply: Reply) -> str:
    return reply.sources[0].thread or reply.sources[0].id if reply.kind in _ANSWERS else ""


def score(outcomes: Sequence[Outcome]) -> Scores:
    tally: Counter[str] = Counter()
    confusions: dict[tuple[str, str], Confusion] = {}
    misses: list[Miss] = []
    for outcome in outcomes:
        (labelled, reply, clicked), expected = outcome, outcome.labelled.articles
        answered, right = reply.kind in _ANSWERS, outcome.is_right(reply)
        reached = right or any(map(outcome.is_right, clicked))
        if not reached and (answered or expected):
            misses.append(Miss(labelled.question, expected, reply.kind, source_of(reply), reply.confidence))
        tally.update(answered=answered)
        if not expected:
            tally.update(out_of_scope=1, rightly_refused=not answered)
            continue
        best = source_of(next(iter(clicked), reply)) or next((entry.id for entry in reply.candidates), "")
        tally.update(in_scope=1, best=best in expected, right=right, reached=reached, refused=not answered)
        if best and best not in expected:
            confusions.setdefault((expected[0], best), Confusion(expected[0], best, 0, labelled.question)).count += 1

    def rate(part: int, whole: int) -> float | None:
        return part / whole if whole else None

    in_scope = tally["in_scope"]
    return Scores(
        questions=len(outcomes),
        in_scope=in_scope,
        out_of_scope=tally["out_of_scope"],
        right=rate(tally["right"], in_scope),
        precision=rate(tally["right"], tally["answered"]),
        reach=rate(tally["reached"], in_scope),
        accuracy=rate(tally["best"], in_scope),
        answered_rightly=rate(tally["right"], in_scope),
        answered_wrongly=rate(in_scope - tally["right"] - tally["refused"], in_scope),
        in_scope_refused=rate(tally["refused"], in_scope),
        out_of_scope_refused=rate(tally["rightly_refused"], tally["out_of_scope"]),
        overall=rate(tally["right"] + tally["rightly_refused"], len(outcomes)),
        confused=sorted(confusions.values(), key=lambda confusion: -confusion.count)[:_LISTED],
        # A confident wrong answer is the worst, and then the answer that was furthest from being found.
        misses=sorted(misses, key=lambda miss: -miss.confidence if miss.got else miss.confidence)[:_LISTED],
    )
