"""`dayi ask` and `dayi chat`."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator

from dayi_cli.output import note, print_json, say
from dayi_cli.wiring import one_bot
from dayi_gateway.conversations import Conversation
from dayi_gateway.messages import Ask, Reply
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files.cells import parse_pairs

_SOURCE = {"en": "Source: ", "zh": "来源："}


async def ask(bot: str, question: str, tags: list[str], internal: bool, as_json: bool) -> None:
    async with one_bot(bot) as services:
        policy = services.policy
        reply = await policy.answer(bot, Ask(question, tags=_filter(tags)), internal=internal)
        if not policy.replica[bot].entries and not policy.replica.other_parts[bot]:
            note(f"Note: Bot '{bot}' is empty. Fill it with 'dayi import FILE'.")
        _show(reply, as_json)


async def chat(bot: str, tags: list[str], internal: bool, as_json: bool) -> None:
    async with one_bot(bot) as services:
        note("Ask a question, or type a suggestion's number. Ctrl-D ends the chat.")
        conversation, choices = Conversation(), dict[str, str]()
        async for line in _typed_lines():
            try:
                asked = Ask(line, choices.get(line), tags=_filter(tags))
                reply = await services.policy.answer(bot, asked, conversation, internal=internal)
            except ServiceError as error:
                note(f"Error: {error.details()}")
                continue
            choices = {str(number): link.id for number, link in enumerate(reply.follow_ups, 1)}
            _show(reply, as_json)


def _filter(tags: list[str]) -> dict[str, str]:
    return dict(parse_pairs("|".join(tags)))


def _show(reply: Reply, as_json: bool) -> None:
    if as_json:
        print_json(reply)
        return
    say(reply.text)
    for source in reply.sources:
        where = " · ".join(filter(None, [source.title, source.section, f"p. {source.page}" if source.page else ""]))
        say(f"  {_SOURCE[reply.language]}{where} ({source.id}, {reply.confidence:.0%})")
    for number, link in enumerate(reply.follow_ups, 1):
        say(f"  {number}. {link.text}")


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
