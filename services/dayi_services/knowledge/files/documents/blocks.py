"""What each format's reader hands to the builder of passages."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from dayi_models.text.normalize import HAN
from dayi_runtime.errors import ServiceError, invalid

DEEPEST = 200  # elements inside one another
BREAK = "\u2028"  # a line break that the author meant, where "\n" is only wrapping

_STRETCH = re.compile(r"\S++(?:[ \xa0\u3000]++\S++)*+")
UNSPACED = re.compile(f"[{HAN}\u3001-\u30ff\uff00-\uffef]")
_BROKEN_COMPOUND = re.compile(r"\w-")


class Piece(NamedTuple):
    text: str
    source: int | None = None  # its offset in the document's text, or None for what Dayi added


@dataclass(slots=True)
class Block:
    # "columns" is a table's header, which passages show only through its rows.
    kind: Literal["heading", "paragraph", "item", "columns", "row", "code"]
    pieces: list[Piece]
    level: int = 0  # of a heading: 1 is outermost, and 0 is the document's title
    page: int = 0
    anchor: str = ""
    # These serve only to show it. A block that is only a picture has Markdown and no pieces.
    markdown: str = ""  # with a list item's marker. Left empty, it is made from the text and `links`.
    indent: int = 0  # how many list items it is inside, not counting one that it opens
    # These serve only to find questions and answers.
    strong: str = ""  # how it starts, as far as that is set apart: bold, a term, or what opens an answer when clicked
    links: Sequence[tuple[str, str]] = ()  # text and address
    box: int = 0  # which list of definitions, or which part that folds away, it is in

    @property
    def text(self) -> str:
        return plain(self.pieces)


@dataclass
class Document:
    blocks: list[Block] = field(default_factory=list)
    title: str = ""
    url: str = ""


def plain(pieces: Iterable[Piece]) -> str:
    return "".join([piece.text for piece in pieces])


def extracted(text: str) -> list[Piece]:
    """The document's own words, in a format that has no offsets until `transcribe` gives them."""
    return [Piece(text, 0)]


def flow(pieces: Iterable[Piece]) -> list[Piece]:
    """Trims prose and joins its wrapped lines."""
    flowed: list[Piece] = []
    gap = ""
    for text, source in pieces:
        end = 0
        for stretch in _STRETCH.finditer(text):
            gap += text[end : stretch.start()]
            if flowed and gap and (joint := _joint(flowed[-1].text, gap, stretch[0])):
                flowed.append(Piece(joint))
            flowed.append(Piece(stretch[0], None if source is None else source + stretch.start()))
            gap, end = "", stretch.end()
        gap += text[end:]
    return flowed


def _joint(before: str, gap: str, after: str) -> str:
    if BREAK in gap:
        return "\n"
    wrapped = "\n" in gap or "\r" in gap
    if wrapped and (UNSPACED.search(before[-1] + after[0]) or _BROKEN_COMPOUND.fullmatch(before[-2:])):
        return ""
    return " "


def transcribe(blocks: list[Block]) -> str:
    """Writes extracted blocks out as one text, and gives their pieces their offsets in it."""
    parts, length = [], 0
    for block in (block for block in blocks if block.pieces or not block.markdown):
        for index, (text, source) in enumerate(block.pieces):
            if source is not None:
                block.pieces[index] = Piece(text, length)
            elif block.kind == "row" and text.strip():  # a column's name, or what parts two cells
                text = "\t" if index else ""
            parts.append(text)
            length += len(text)
        parts.append("\n")
        length += 1
    return "".join(parts[:-1])


def web_address(text: str) -> str:
    """Empty unless it is safe to show as a link."""
    return text if re.fullmatch(r"https?://\S+", text, re.IGNORECASE) else ""


def too_deep(name: str) -> ServiceError:
    return invalid(f"{name}: The document is nested too deeply to read. Flatten its lists, quotes or tables.")
