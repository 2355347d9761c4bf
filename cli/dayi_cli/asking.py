"""`dayi ask` and `dayi chat`."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator
from dataclasses import dataclass

from more_itertools import unique_everseen

from dayi_cli.output import note, print_json, say
from dayi_cli.wiring import one_bot
from dayi_gateway.conversations import Conversation
from dayi_gateway.messages import Ask, Reply
from dayi_gateway.policy import Policy
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files.cells import parse_pairs

_SOURCE = {"en": "Source: ", "zh": "来源："}
_EXPERTS = {"en": "People who may know: ", "zh": "可能知道答案的人："}


@dataclass(frozen=True)
class Asking:
    bot: str
    tags: list[str]
    internal: bool
    explain: bool
    as_json: bool

    async def show_reply(self, policy: Policy, question: str, conversation: Conversation | None = None) -> None:
        asked = Ask(question, tags=dict(parse_pairs("|".join(self.tags))), explain=self.explain)
        reply = await policy.answer(self.bot, asked, conversation, internal=self.internal)
        if self.as_json:
            print_json(reply)
        else:
            _show(reply)


async def ask(asking: Asking, question: str) -> None:
    async with one_bot(asking.bot) as (_, policy):
        await asking.show_reply(policy, question)
        if not policy.replica[asking.bot].entries and not policy.replica.other_parts[asking.bot]:
            note(f"Note: Bot '{asking.bot}' is empty. Fill it with 'dayi import FILE'.")


async def chat(asking: Asking) -> None:
    async with one_bot(asking.bot) as (_, policy):
        note("Ask a question, or type a suggestion's number. Ctrl-D ends the chat.")
        conversation = Conversation()
        async for line in _typed_lines():
            try:
                await asking.show_reply(policy, line, conversation)
            except ServiceError as error:
                note(f"Error: {error.details()}")


def _show(reply: Reply) -> None:
    say(reply.text)
    for source in unique_everseen(reply.sources, lambda source: source.id):
        page, id = f"p. {source.page}" if source.page else "", "/".join(filter(None, [source.thread, source.id]))
        where = " · ".join(filter(None, [source.title, source.section, page, source.author, source.date[:10]]))
        say(f"  {_SOURCE[reply.language]}{where} ({id}, {reply.confidence:.0%})")
    for number, link in enumerate(reply.follow_ups, 1):
        say(f"  {number}. {link.text}")
    if reply.experts:
        say(f"  {_EXPERTS[reply.language]}{', '.join(expert.name for expert in reply.experts)}")
    if reply.stages:
        say(f"\n{'Stage':<12}{'Time':>11}{'Confidence':>12}  Best")
        for stage in reply.stages:
            confidence = "failed" if stage.failed else "-" if stage.confidence is None else f"{stage.confidence:.0%}"
            say(f"{stage.name:<12}{stage.milliseconds:>8.1f} ms{confidence:>12}  {stage.found}")
        say(f"Reply: {reply.kind}")


async def _typed_lines() -> AsyncIterator[str]:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()

    def read() -> None:
        # Unbuffered and in a daemon thread, so that Ctrl-C need not wait for the line to end.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            for line in keyboard:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        if sys.stdin.isatty():
            print("\n> ", end="", file=sys.stderr, flush=True)
        if not (line := await lines.get()):
            return
        if text := line.decode(sys.stdin.encoding, "replace").strip():
            yield text
