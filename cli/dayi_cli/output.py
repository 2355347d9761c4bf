"""Results go to standard output, and everything else to standard error."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec
from rich.console import Console
from rich.progress import BarColumn, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Bars

from dayi_models.progress import Progress

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    print(_CONTROL.sub("", text), flush=True)  # Users' text must not steer the terminal.


def note(text: str) -> None:
    print(_CONTROL.sub("", text), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()


def count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


_NOUNS = {
    "entries": "entry",
    "documents": "document",
    "threads": "thread",
    "pairs": "labelled pair",
    "synonyms": "synonym group",
}
PARTS = tuple(_NOUNS)


def counted(counts: Mapping[str, int]) -> str:
    """Such as "3 entries and 1 thread", from a count for each part."""
    *others, last = [
        count(counts[part], noun, part if part == "entries" else f"{noun}s")
        + (
            f" with {count(counts['phrasings'], 'phrasing', 'phrasings')}"
            if part == "entries" and "phrasings" in counts
            else ""
        )
        for part, noun in _NOUNS.items()
        if counts.get(part)
    ] or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage on a terminal, and a line for each in a log."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    bars = Bars(*columns, console=console, disable=not console.is_terminal, redirect_stdout=False)
    stages: dict[str, TaskID] = {}

    def report(stage: str, done: float) -> None:
        if stage not in stages:
            stages[stage] = bars.add_task(stage, total=1)
            bars.start()
            if bars.disable:
                note(f"{stage}…")
        bars.update(stages[stage], completed=done)

    try:
        yield report
    finally:
        if stages and not bars.disable:
            bars.stop()
