"""`dayi eval`, and `dayi train` for the FAQ models."""

import asyncio
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import batched
from operator import itemgetter
from pathlib import Path

import msgspec
from grpc.aio import AioRpcError
from more_itertools import unique_everseen

from dayi.v1.knowledge_pb2 import GetDocumentRequest, GetThreadRequest
from dayi_cli.importing import Import
from dayi_cli.output import print_json, progress_bars, say
from dayi_cli.scoring import Labelled, Outcome, Scores, score
from dayi_cli.wiring import one_bot
from dayi_gateway.messages import Ask
from dayi_runtime import limits
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import invalid, shorten
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.files.formats import read_labelled
from dayi_services.knowledge.files.found import at
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.service import KnowledgeService

_AT_ONCE = 64
_LABELS = {
    "right": "Right: answerable, and answered rightly",
    "precision": "Precision: of all answers, the right ones",
    "reach": "Reach: right at once, or after one click",
    "accuracy": "Accuracy (the best candidate is right)",
    "answered_wrongly": "In scope: answered wrongly",
    "in_scope_refused": "In scope: refused, or asked to clarify",
    "out_of_scope_refused": "Out of scope: refused, or asked to clarify",
    "overall": "Answered rightly, or rightly refused",
}


async def evaluate(bot: str, test: Path, as_json: bool) -> None:
    rows = _read(test)
    outcomes: list[Outcome] = []
    async with one_bot(bot) as (services, policy):
        for id, place in unique_everseen(((id, place) for row, place in rows for id in row.articles), itemgetter(0)):
            if id not in policy.replica[bot].entries and not await _is_stored(services.knowledge, bot, id):
                raise invalid(f"{place}: Bot '{bot}' has no entry, document or thread {shorten(id)}.")

        async def ask(labelled: Labelled) -> Outcome:
            reply = await policy.answer(bot, Ask(labelled.question), internal=True)
            links = reply.follow_ups if reply.kind == "clarify" else ()
            clicks = [await policy.answer(bot, Ask(entry_id=link.id), internal=True) for link in links]
            return Outcome(labelled, reply, clicks)

        with progress_bars() as progress:
            for some in batched(rows, _AT_ONCE, strict=False):
                outcomes += await asyncio.gather(*(ask(labelled) for labelled, _ in some))
                progress("Asking", len(outcomes) / len(rows))
    scores = score(outcomes)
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


def _read(test: Path) -> list[tuple[Labelled, str]]:
    """Each question, with its place in the file."""
    if test.suffix.lower() != ".jsonl":
        rows = read_labelled(str(test), test.read_bytes())
        return [(Labelled(row.question, [row.id] if row.id else []), row.place) for row in rows]
    found = []
    for number, line in enumerate(Source.of_path(test).lines(), 1):
        if line.strip():
            with at(place := f"{test}, line {number}"):
                try:
                    labelled = msgspec.json.decode(line, type=Labelled)
                except msgspec.DecodeError as error:
                    raise invalid(f"This is not a question with its 'articles': {error}.") from error
                limits.check_question(labelled.question)
            found.append((labelled, place))
    if not found:
        raise invalid(f"{test}: The file has no questions.")
    return found


async def _is_stored(knowledge: KnowledgeApi, bot: str, id: str) -> bool:
    with suppress(AioRpcError):
        return bool(await knowledge.GetDocument(GetDocumentRequest(bot=bot, id=id)))
    with suppress(AioRpcError):
        return bool(await knowledge.GetThread(GetThreadRequest(bot=bot, id=id)))
    return False


def _show(scores: Scores) -> None:
    say(f"Questions: {scores.in_scope:,} in scope, {scores.out_of_scope:,} to refuse\n")
    for field, label in _LABELS.items():
        if (rate := getattr(scores, field)) is not None:
            say(f"{label:<44}{rate:>7.1%}")
    if scores.confused:
        say("\nMost confused (expected → got)")
    for confusion in scores.confused:
        say(f"{confusion.count:>4}  {confusion.expected} → {confusion.got}, as in {shorten(confusion.example)}")
    if scores.misses:
        say("\nWorst misses")
    for miss in scores.misses:
        got = f"{miss.got} at {miss.confidence:.0%}" if miss.got else miss.kind
        say(f"  {shorten(miss.question)} got {got}, and should get {' or '.join(miss.expected) or 'no answer'}")
