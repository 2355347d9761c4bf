"""`dayi eval`, and `dayi train` for the FAQ models."""

import asyncio
import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from dayi_cli.importing import Import
from dayi_cli.output import print_json, progress_bars, say
from dayi_cli.wiring import one_bot
from dayi_gateway.messages import Ask, Reply
from dayi_runtime.errors import invalid, shorten
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.files.formats import read_labelled
from dayi_services.knowledge.service import KnowledgeService

_AT_ONCE = 64
_CONFUSIONS = 10


class Confusion(msgspec.Struct):
    expected: str
    got: str
    count: int
    example: str


class Scores(msgspec.Struct):
    """A rate is None when the file has no questions of its kind."""

    questions: int
    in_scope: int
    out_of_scope: int
    accuracy: float | None
    answered_rightly: float | None
    answered_wrongly: float | None
    in_scope_refused: float | None
    out_of_scope_refused: float | None
    overall: float | None
    confused: list[Confusion]


_LABELS = {
    "accuracy": "Accuracy (the best candidate is right)",
    "answered_rightly": "In scope: answered rightly",
    "answered_wrongly": "In scope: answered wrongly",
    "in_scope_refused": "In scope: refused, or asked to clarify",
    "out_of_scope_refused": "Out of scope: refused, or asked to clarify",
    "overall": "Answered rightly, or rightly refused",
}


async def evaluate(bot: str, test: Path, as_json: bool) -> None:
    rows = read_labelled(str(test), test.read_bytes())
    replies: list[Reply] = []
    async with one_bot(bot) as (_, policy):
        for row in rows:
            if row.id and row.id not in policy.replica[bot].entries:
                raise invalid(f"{row.place}: Bot '{bot}' has no entry {shorten(row.id)}.")
        with progress_bars() as progress:
            for start in range(0, len(rows), _AT_ONCE):
                replies += await asyncio.gather(
                    *(policy.answer(bot, Ask(row.question), internal=True) for row in rows[start : start + _AT_ONCE])
                )
                progress("Asking", len(replies) / len(rows))
    scores = score([(row.question, row.id) for row in rows], replies)
    if as_json:
        print_json(scores)
    else:
        _show(scores)


async def evaluate_model(model: str, folders: Sequence[Path], as_json: bool) -> None:
    """Trains it as a bot of its own, in a home that is then thrown away."""
    if len(folders) > 1:
        raise invalid(f"{model} takes one --data folder, with faq.csv and test.csv.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.update(DAYI_HOME=home, DAYI_MODEL=model, DAYI_DATABASE_URL="", DAYI_TRITON_URL="")
        await Import([folders[0] / "faq.csv"], "default").send(KnowledgeService(load_settings()))
        await evaluate("default", folders[0] / "test.csv", as_json)


def score(labelled: Sequence[tuple[str, str]], replies: Sequence[Reply]) -> Scores:
    tally: Counter[str] = Counter()
    confusions: dict[tuple[str, str], Confusion] = {}
    for (question, id), reply in zip(labelled, replies, strict=True):
        best, answered = reply.candidates[0].id if reply.candidates else None, reply.kind in ("faq", "document")
        if not id:
            tally.update(out_of_scope=1, rightly_refused=not answered)
            continue
        tally.update(in_scope=1, best=best == id, right=reply.kind == "faq" and best == id, refused=not answered)
        if best and best != id:
            confusions.setdefault((id, best), Confusion(id, best, 0, question)).count += 1

    def rate(part: int, whole: int) -> float | None:
        return part / whole if whole else None

    in_scope = tally["in_scope"]
    return Scores(
        questions=len(labelled),
        in_scope=in_scope,
        out_of_scope=tally["out_of_scope"],
        accuracy=rate(tally["best"], in_scope),
        answered_rightly=rate(tally["right"], in_scope),
        answered_wrongly=rate(in_scope - tally["right"] - tally["refused"], in_scope),
        in_scope_refused=rate(tally["refused"], in_scope),
        out_of_scope_refused=rate(tally["rightly_refused"], tally["out_of_scope"]),
        overall=rate(tally["right"] + tally["rightly_refused"], len(labelled)),
        confused=sorted(confusions.values(), key=lambda confusion: -confusion.count)[:_CONFUSIONS],
    )


def _show(scores: Scores) -> None:
    say(f"Questions: {scores.in_scope:,} in scope, {scores.out_of_scope:,} to refuse\n")
    for field, label in _LABELS.items():
        if (rate := getattr(scores, field)) is not None:
            say(f"{label:<44}{rate:>7.1%}")
    if scores.confused:
        say("\nMost confused entries (expected → got)")
    for confusion in scores.confused:
        say(f"{confusion.count:>4}  {confusion.expected} → {confusion.got}, as in {shorten(confusion.example)}")
