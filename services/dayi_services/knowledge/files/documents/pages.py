"""Splits a paragraph that runs over pages."""

from bisect import bisect_left

from dayi_models.text.sentences import sentences
from dayi_services.knowledge.files.documents.blocks import Block, Piece, extracted, flow

PAGE_TURN = "\f"


def paged_blocks(text: str, page: int, marker: str | None = None) -> list[Block]:
    """A sentence belongs to the page that it starts on. `marker` makes it a list item, and may be empty."""
    parts = [(text, page)]
    if PAGE_TURN in text:
        parts = _split(text.split(PAGE_TURN), page)
    flowed = [(flow(extracted(part)), page) for part, page in parts]
    blocks = [Block("paragraph" if marker is None else "item", pieces, page=page) for pieces, page in flowed if pieces]
    if marker and blocks:
        blocks[0].pieces.insert(0, Piece(marker))
    return blocks


def _split(pages: list[str], first: int) -> list[tuple[str, int]]:
    text = "".join(pages)
    starts = [*(start for start, _ in sentences(text)), len(text)]
    parts, start, turn = [], 0, 0
    for page, on_page in enumerate(pages, first):
        turn += len(on_page)
        end = starts[bisect_left(starts, turn)]
        parts.append((text[start:end], page))
        start = end
    return parts
