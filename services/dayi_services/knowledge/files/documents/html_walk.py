"""Turns HTML elements into blocks."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborNode

from dayi_services.knowledge.files.documents import markup
from dayi_services.knowledge.files.documents.blocks import BREAK, DEEPEST, Block, Piece, flow, plain, too_deep
from dayi_services.knowledge.files.documents.html_roles import holds_data, is_shown, is_strong
from dayi_services.knowledge.files.documents.tables import Cell, merged, table_blocks

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    "address article aside blockquote body button caption center dd details div dl dt fieldset figcaption figure "
    "footer form header hgroup hr legend li main menu ol p pre section summary table td th tr ul".split()
) | set(_HEADINGS)
_MARKED_UP = ("a", "b", "img", "strong")
_BOXES = ("dl", "details")
_SPACES = re.compile(r" {2,}")


class Walk:
    def __init__(self, name: str, place: Callable[[str], list[Piece]]) -> None:
        self.name, self.place = name, place
        self.blocks: list[Block] = []
        self.pending: list[Piece] = []
        self.shown: list[str] = []  # the Markdown of what is pending
        self.open: list[str] = []  # the tags around the current node
        self.numbers: list[int | None] = []  # of the next item, in each open list
        self.marker = self.anchor = self.waiting_anchor = ""
        self.strong: list[bool] = [False]  # for each open tag
        self.strong_end = 0  # how many of the pending pieces are the strong start
        self.links: list[tuple[str, str]] = []
        self.boxes = 0

    def blocks_in(self, root: LexborNode) -> list[Block]:
        self._flush()
        outer, self.blocks = self.blocks, []
        self._element(root)
        self._flush()
        inner, self.blocks = self.blocks, outer
        return inner

    def _element(self, node: LexborNode) -> None:
        tag = "main" if node.attrs.get("role") == "main" else node.tag or ""
        if len(self.open) > DEEPEST:
            raise too_deep(self.name)
        if is_block := tag in _BLOCKS and not self._heading_level():
            self._flush()
        self._enter(node, tag)
        self.open.append(tag)
        self.strong.append(self.strong[-1] or is_strong(node))
        shown, start = self.shown, len(self.shown)
        if tag == "table" and holds_data(node):
            self._table(node)
        else:
            for child in node.iter(include_text=True):
                if child.is_text_node:
                    self._text(child.text_content or "")
                elif self._is_read(child):
                    self._element(child)
        if tag in _MARKED_UP and shown is self.shown:  # No block has ended inside it.
            shown[start:] = [_marked_up(node, "".join(shown[start:]))]
        if is_block:
            self._flush()
        self.open.pop()
        self.strong.pop()
        if tag in ("ol", "ul"):
            self.numbers.pop()
            self.marker = ""

    def _text(self, text: str) -> None:
        at_start = self.strong_end == len(self.pending)
        self.pending += self.place(text if "pre" in self.open else _SPACES.sub(" ", text))
        self.shown.append(markup.escaped(text))
        if at_start and (self.strong[-1] or text.isspace()):
            self.strong_end = len(self.pending)

    def _heading_level(self) -> int:
        return next((_HEADINGS[tag] for tag in self.open if tag in _HEADINGS), 0)

    def _is_boxed(self) -> bool:
        return any(tag in self.open for tag in _BOXES)

    def _is_read(self, node: LexborNode) -> bool:
        return node.is_element_node and is_shown(node, not {"main", "article", "section"}.isdisjoint(self.open))

    def _enter(self, node: LexborNode, tag: str) -> None:
        anchor = node.id or (tag == "a" and node.attrs.get("name"))
        # An id on an element just before a heading serves where the heading has none.
        if anchor and not (self.waiting_anchor and self._heading_level()):
            self.waiting_anchor = anchor
        if tag in _BOXES and not self._is_boxed():
            self.boxes += 1
        elif tag == "a" and (address := node.attrs.get("href")):
            self.links.append((" ".join(node.text().split()), address.strip()))
        elif tag == "br":
            self.pending.append(Piece("\n" if "pre" in self.open else BREAK))
            self.shown.append(BREAK)
        elif tag == "sup" and node.text()[:1].isdigit() and self.pending and self.pending[-1].text[-1:].isdigit():
            self.pending.append(Piece("^"))  # 10² is not 102.
            self.shown.append("^")
        elif tag in ("ol", "ul"):
            self.numbers.append(_number(node, "start", 1) if tag == "ol" else None)
        elif tag == "li":
            self.marker = "- "
            if self.numbers and self.numbers[-1] is not None:
                number = _number(node, "value", self.numbers[-1])
                self.marker, self.numbers[-1] = f"{number}. ", number + 1

    def _flush(self) -> None:
        pending, self.pending = self.pending, []
        strong_end, self.strong_end = self.strong_end, 0
        shown, self.shown = plain(flow([Piece("".join(self.shown))])), []
        indent = max(0, len(self.numbers) - bool(self.marker))
        if not (pieces := flow(pending)):
            if shown and not self._heading_level():
                self.blocks.append(Block("paragraph", [], markdown=shown, indent=indent))
            return
        if level := self._heading_level():
            self.anchor = self.waiting_anchor
            block = Block("heading", pieces, level)
        elif "pre" in self.open:
            block = Block("code", _trimmed(pending))
        elif "li" in self.open or "dd" in self.open:  # A definition stays with its term, as an item does.
            block = Block("item", [Piece(self.marker), *pieces] if self.marker else pieces)
        else:
            block = Block("paragraph", pieces)
        if block.kind in ("item", "paragraph"):
            block.markdown = self.marker + shown
        block.indent = indent
        block.anchor, self.marker, self.waiting_anchor = self.anchor, "", ""
        block.strong = "" if level else plain(flow(pending[:strong_end]))
        block.box = self.boxes * self._is_boxed()
        block.links, self.links = self.links, []
        self.blocks.append(block)

    def _table(self, table: LexborNode) -> None:
        rows = []
        for part in filter(self._is_read, table.iter()):
            if part.tag == "caption":
                self._element(part)
                continue
            for row in filter(self._is_read, part.iter()):
                rows.append([self._cell(cell, part.tag == "thead") for cell in filter(self._is_read, row.iter())])
        for block in table_blocks(rows):
            block.anchor = self.anchor
            self.blocks.append(block)

    def _cell(self, node: LexborNode, in_head: bool) -> Cell:
        bold = node.css_first("b, strong")
        is_header = in_head or node.tag == "th" or bool(bold and bold.text().strip() == node.text().strip())
        blocks, across, down = self.blocks_in(node), _number(node, "colspan", 1), _number(node, "rowspan", 1)
        return Cell(merged(blocks), is_header, across, down, " ".join(map(_in_cell, blocks)))


def _in_cell(block: Block) -> str:
    return markup.unindented(block) if block.kind in ("item", "paragraph") else markup.escaped(block.text)


def _marked_up(node: LexborNode, inside: str) -> str:
    if node.tag == "img":
        return markup.picture(node.attrs.get("alt") or "", (node.attrs.get("src") or "").strip())
    if not (words := inside.strip()):
        return inside
    if node.tag == "a":
        address = (node.attrs.get("href") or "").strip()
        return inside.replace(words, markup.link(words, address)) if address else inside
    return inside.replace(words, f"**{words}**") if words[0].isalnum() and words[-1].isalnum() else inside


def _number(node: LexborNode, attribute: str, default: int) -> int:
    value = (node.attrs.get(attribute) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 9 else default


def _trimmed(pieces: list[Piece]) -> list[Piece]:
    filled = [index for index, piece in enumerate(pieces) if piece.text.strip()]
    pieces = pieces[filled[0] : filled[-1] + 1]
    pieces[0] = pieces[0]._replace(text=pieces[0].text.lstrip())
    pieces[-1] = pieces[-1]._replace(text=pieces[-1].text.rstrip())
    return pieces
