"""Decides which of a PDF's short paragraphs are headings."""

import re
from collections import defaultdict
from typing import NamedTuple

from dayi_services.knowledge.files.documents.blocks import Block
from dayi_services.knowledge.files.documents.cues import is_like_heading
from dayi_services.knowledge.files.documents.pdf_lines import LARGER, Line

_COVER_BLOCKS = 12  # A first page with no more than this is a cover.
_NUMBERING = re.compile(r"^(?:chapter|appendix|section|part)? ?(?:[a-z]\b|\d+)[\d.]*:? |\W")


class Bookmark(NamedTuple):
    title: str
    page: int
    level: int


def mark_headings(
    blocks: list[Block], paragraphs: list[tuple[Block, Line]], outline: list[Bookmark], body_size: float
) -> None:
    """`paragraphs` are the short ones, each with a line that shows its type."""
    for block, line in paragraphs:
        if line.bold and line.size < body_size * LARGER:
            block.strong = block.text
    if not _headings_from_outline(paragraphs, outline):
        _headings_from_type(paragraphs, body_size)
    _mark_title(blocks, paragraphs, body_size)


def _headings_from_outline(paragraphs: list[tuple[Block, Line]], outline: list[Bookmark]) -> bool:
    def key(text: str) -> str:
        return _NUMBERING.sub("", text.lower())

    named = defaultdict(list)
    # The same words may stand in a list of contents on that page, in plainer type.
    for block, _ in sorted(paragraphs, key=lambda each: (each[1].size, each[1].bold, -each[1].y)):
        named[block.page, key(block.text)].append(block)
    found = [(same.pop(), mark.level) for mark in outline if (same := named[mark.page, key(mark.title)])]
    if len(found) < max(2, len(outline) / 2):
        return False
    for block, level in found:
        block.kind, block.level = "heading", level
    return True


def _headings_from_type(paragraphs: list[tuple[Block, Line]], body_size: float) -> None:
    headings = [
        (block, round(line.size))
        for block, line in paragraphs
        if (line.size >= body_size * LARGER or (line.bold and line.size >= body_size)) and is_like_heading(block.text)
    ]
    sizes = sorted({size for _, size in headings}, reverse=True)
    for block, size in headings:
        block.kind, block.level = "heading", sizes.index(size) + 1


def _mark_title(blocks: list[Block], paragraphs: list[tuple[Block, Line]], body_size: float) -> None:
    if paragraphs and paragraphs[0][0] is blocks[0]:
        block, line = paragraphs[0]
        on_cover = len(blocks) > _COVER_BLOCKS and blocks[_COVER_BLOCKS].page > block.page
        rivals = [other.size for _, other in paragraphs[1:] if other.page == line.page or not on_cover]
        if line.size >= body_size * LARGER and line.size > max(rivals, default=0) and is_like_heading(block.text):
            block.kind, block.level = "heading", 0
