"""Builds passages from any format's blocks."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from dayi_models.text.sentences import sentences
from dayi_services.knowledge.files.documents.blocks import Block, Document, Piece, plain
from dayi_services.knowledge.files.documents.cutting import Span, cut, size
from dayi_services.knowledge.files.documents.layout import Layout, Passage
from dayi_services.knowledge.files.documents.markup import markdown_of

# In the units of `size`.
JOINED_SIZE = 130  # Short neighbours are joined up to this.
LONGEST_SIZE = 600  # A paragraph, or a list with its introduction, stays whole up to this.
INTRODUCTION_SIZE = 50  # A list that is cut repeats its introduction, up to this.
BEFORE_TITLE_SIZE = 20  # A heading after more text than this is not the title.

_ASKING = ("?", "？")
_LONGEST_SHOWN = 2_000  # characters
_LONGEST_HEADING = 200  # characters, as `section` repeats it


class _Part(NamedTuple):
    pieces: list[Piece]
    page: int
    anchor: str


def build(text: str, document: Document) -> Layout:
    blocks = [block for block in document.blocks if (block.pieces or block.markdown) and block.kind != "columns"]
    for block in blocks:
        if block.kind == "heading" and len(block.text) > _LONGEST_HEADING:
            block.kind = "paragraph"
    title = document.title or _title(blocks)
    first = next((block for block in blocks if block.kind == "heading" and _name(block) == title), None)
    passages = []
    for headings, body in _sections(blocks):
        section = [_name(heading) for heading in headings if heading is not first]
        parts = _joined(part for group in _groups([one for one in body if one.pieces]) for part in _parts(group))
        own = [
            Passage(plain(part.pieces), runs, list(section), part.page, part.anchor)
            for part in parts
            if (runs := _runs(part.pieces, text))
        ]
        _add_markdown(own, body)
        passages += own
    return Layout(text, passages, title[:_LONGEST_HEADING], document.url)


def _add_markdown(passages: list[Passage], body: list[Block]) -> None:
    """Each block goes to the passage that it starts in, and a picture goes with what precedes it."""
    starts, place = [passage.runs[1] for passage in passages], 0
    for block in (part for whole in body for part in _short_blocks(whole)) if passages else ():
        start = next((piece.source for piece in block.pieces if (piece.source or 0) >= starts[place]), None)
        place = place if start is None else bisect_right(starts, start) - 1
        passages[place].blocks.append(markdown_of(block))


def _short_blocks(block: Block) -> Iterator[Block]:
    """A block that would fill most of a reply is cut, and loses its inline markup."""
    if block.kind == "row" or len(block.text) <= _LONGEST_SHOWN:
        yield block
    else:
        for pieces in _slices(block.pieces, cut(block.text, JOINED_SIZE)):
            yield Block(block.kind, pieces, indent=block.indent)


def _name(heading: Block) -> str:
    return " ".join(heading.text.split())


def _title(blocks: list[Block]) -> str:
    first = next((index for index, block in enumerate(blocks) if block.kind == "heading"), None)
    if first is None:
        return ""
    heading = blocks[first]
    alone = all(block.level > heading.level for block in blocks[first + 1 :] if block.kind == "heading")
    early = sum(size(block.text) for block in blocks[:first]) <= BEFORE_TITLE_SIZE
    return _name(heading) if heading.level == 0 or (alone and early) else ""


def _sections(blocks: list[Block]) -> Iterator[tuple[list[Block], list[Block]]]:
    """Each stretch of blocks with the headings above it. A heading over nothing is its own stretch."""
    headings: list[Block] = []
    body: list[Block] = []
    for block in [*blocks, Block("heading", [], level=-1)]:
        if block.kind != "heading":
            body.append(block)
            continue
        if any(one.pieces for one in body):
            yield headings, body
        elif headings and block.level <= headings[-1].level:
            yield headings[:-1], [headings[-1], *body]
        headings, body = [*(heading for heading in headings if heading.level < block.level), block], []


def _groups(body: list[Block]) -> Iterator[list[Block]]:
    """Blocks that belong together: a list, or whatever follows a colon or a question, with what introduces it."""
    group = body[:1]
    for block in body[1:]:
        last = group[-1]
        introduced = last.kind in ("paragraph", "item") and last.pieces[-1].text.endswith((":", "：", *_ASKING))
        follows_list = last.kind != "row" and (last.kind != "code" or len(group) > 1)
        # A numbered question belongs with its answer, not with the answer before it.
        in_list = block.kind == "item" and follows_list and not block.pieces[-1].text.endswith(_ASKING)
        if not in_list and not introduced:
            yield group
            group = []
        group.append(block)
    yield group


def _parts(group: list[Block]) -> Iterator[_Part]:
    lead: list[Piece] | None = None
    for page, blocks in groupby(group, lambda block: block.page):
        pieces = [piece for block in blocks for piece in (Piece("\n"), *block.pieces)][1:]
        for part in _slices(pieces, cut(plain(pieces), LONGEST_SIZE)):
            yield _Part([*(lead or []), *part], page, group[0].anchor)
            if lead is None:
                lead = _introduction(group) if len(group) > 1 else []


def _introduction(group: list[Block]) -> list[Piece]:
    """Without "We do not cover:", the second half of a list would say the opposite."""
    text = group[0].text
    if not text.endswith((":", "：")) or size(text) > LONGEST_SIZE or any(each.kind != "item" for each in group[1:]):
        return []
    last = text[sentences(text)[-1][0] :]
    return [Piece(last + "\n")] if size(last) <= INTRODUCTION_SIZE else []


def _slices(pieces: list[Piece], spans: list[Span]) -> Iterator[list[Piece]]:
    index = at = 0
    for start, end in spans:
        sliced = []
        while index < len(pieces) and at < end:
            text, source = pieces[index]
            skipped = max(0, start - at)
            if kept := text[skipped : end - at]:
                sliced.append(Piece(kept, None if source is None else source + skipped))
            if at + len(text) > end:
                break
            index, at = index + 1, at + len(text)
        yield sliced


def _joined(parts: Iterator[_Part]) -> list[_Part]:
    joined: list[_Part] = []
    total = 0.0
    for part in parts:
        weight = size(plain(part.pieces))
        if joined and joined[-1].page == part.page and total + weight <= JOINED_SIZE:
            joined[-1].pieces.extend([Piece("\n"), *part.pieces])
            total += weight
        else:
            joined.append(part)
            total = weight
    return joined


def _runs(pieces: list[Piece], document: str) -> list[int]:
    runs: list[int] = []
    at = end = 0
    between = ""
    for text, source in pieces:
        if source is None or source < end:  # The second is a merged cell, seen again.
            between += text
        else:
            if runs and source - end == len(between) and document.startswith(between, end):
                runs[-1] += len(between) + len(text)
            else:
                runs += [at, source, len(text)]
            between, end = "", source + len(text)
        at += len(text)
    return runs
