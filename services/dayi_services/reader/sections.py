"""The Markdown that a reply shows: a whole section, or as much of it around a passage as fits."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise, takewhile
from operator import eq
from textwrap import dedent
from typing import NamedTuple
from urllib.parse import urljoin

from dayi_services.reader.passages import Document, Passage

_ITEM = re.compile(r" *(?:-|\d+\.) ")
_HEADER = re.compile(r"\|.*\n\| ---.*\n")
_ADDRESS = re.compile(r"(?<=[^\\]\]\()[^\s()]+(?=\))|(?<=\[\]\()[^\s()]+(?=\))")


class Block(NamedTuple):
    markdown: str
    passage: Passage | None  # None for a heading

    @property
    def is_row(self) -> bool:
        return self.markdown.startswith("|")

    @property
    def is_listed(self) -> bool:
        return self.markdown.startswith(" ") or bool(_ITEM.match(self.markdown))


class Shown(NamedTuple):
    markdown: str
    is_partial: bool


def passages_under(document: Document, passage: Passage, depth: int) -> list[Passage]:
    """All that is under the passage's first `depth` headings, subsections included."""
    path, place = passage.message.section[:depth], document.passages.index(passage)

    def is_inside(other: Passage) -> bool:
        return other.message.section[:depth] == path

    before = list(takewhile(is_inside, reversed(document.passages[:place])))
    return [*reversed(before), *takewhile(is_inside, document.passages[place:])]


def shared_headings(one: Sequence[str], other: Sequence[str]) -> int:
    return len(list(takewhile(bool, map(eq, one, other, strict=False))))


def show(document: Document, passage: Passage, depth: int, wanted: int, most: int) -> Shown:
    """About `wanted` characters, or up to `most` where that keeps the passage and its steps whole."""
    blocks = list(_blocks(passages_under(document, passage, depth), depth, document.message.url))
    if not blocks:
        return Shown(passage.text[:most], len(passage.text) > most)
    ends = [0, *accumulate(len(block.markdown) + 2 for block in blocks)]
    first, last = _own_blocks(blocks, document, passage)

    # The widest of these that fits is the core: its section, its steps with what introduces them, or the passage.
    section = _stretch(blocks, first, last, lambda before, after: after.passage is not None)
    steps = _stretch(blocks, first, last, _is_joined)
    choices = [
        ((0, section[1]), wanted),
        (section, wanted),
        (steps, most),
        ((steps[0], last), most),
        ((first, last), most),
    ]
    start, end = next((span for span, limit in choices if ends[span[1]] - ends[span[0]] <= limit), (first, first + 1))

    limit = wanted if end >= steps[1] else most
    further = max(end, *(place for place, length in enumerate(ends) if length - ends[start] <= limit))
    # It stops neither in the middle of other steps, nor after what only introduces something.
    while end < further < len(blocks) and _is_joined(blocks[further - 1], blocks[further]) and further > steps[1]:
        further -= 1
    markdown = _joined(blocks, start, further)
    return Shown(markdown[:most], start > 0 or further < len(blocks) or len(markdown) > most)


def _blocks(passages: Sequence[Passage], depth: int, url: str) -> Iterator[Block]:
    above = passages[0].message.section[:depth]
    for passage in passages:
        section = passage.message.section[:]
        shared = shared_headings(above, section)
        for level, name in enumerate(section[shared:], shared - depth + 2):
            yield Block(f"{'#' * min(level, 6)} {name}", None)
        above = section
        for markdown in passage.message.blocks:
            is_code = markdown.lstrip().startswith("```")
            yield Block(_with_whole_addresses(markdown, url) if url and not is_code else markdown, passage)


def _with_whole_addresses(markdown: str, url: str) -> str:
    def whole(address: re.Match[str]) -> str:
        try:
            return urljoin(url, address[0])
        except ValueError:
            return address[0]

    return _ADDRESS.sub(whole, markdown)


def _own_blocks(blocks: Sequence[Block], document: Document, passage: Passage) -> tuple[int, int]:
    """A passage that starts within a block has no block of its own there, and takes the one before."""
    for other in reversed(document.passages[: document.passages.index(passage) + 1]):
        if own := [place for place, block in enumerate(blocks) if block.passage is other]:
            return own[0 if other is passage else -1], own[-1] + 1
    return 0, 1


def _stretch(
    blocks: Sequence[Block], start: int, end: int, is_joined: Callable[[Block, Block], bool]
) -> tuple[int, int]:
    while start > 0 and is_joined(blocks[start - 1], blocks[start]):
        start -= 1
    while end < len(blocks) and is_joined(blocks[end - 1], blocks[end]):
        end += 1
    return start, end


def _is_joined(before: Block, after: Block) -> bool:
    """A list goes with what introduces it, and a heading or a colon with what follows."""
    return after.is_listed or before.passage is None or (before.markdown.endswith((":", "：")) and bool(after.passage))


def _joined(blocks: Sequence[Block], start: int, end: int) -> str:
    parts = [blocks[start].markdown]
    for before, after in pairwise(blocks[start:end]):
        is_row = before.is_row and after.is_row and not _HEADER.match(after.markdown)
        parts += ["\n" if is_row or (before.is_listed and _ITEM.match(after.markdown)) else "\n\n", after.markdown]
    if blocks[start].is_row and not _HEADER.match(parts[0]):
        headers = (_HEADER.match(block.markdown) for block in reversed(blocks[:start]))
        parts.insert(0, next((header[0] for header in headers if header), ""))
    # From inside a list item, what is indented would pass for code.
    inside = next((place for place, part in enumerate(parts) if part[:1] not in (" ", "\n")), len(parts))
    return "".join([*(part if part.isspace() else dedent(part) for part in parts[:inside]), *parts[inside:]])
