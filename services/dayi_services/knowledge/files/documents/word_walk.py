"""Turns the body of a Word document into blocks."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

from dayi_services.knowledge.files.documents.blocks import BREAK, Block, extracted, flow, plain
from dayi_services.knowledge.files.documents.cues import MARKER, is_contents_line, is_like_heading
from dayi_services.knowledge.files.documents.pages import PAGE_TURN, paged_blocks
from dayi_services.knowledge.files.documents.tables import Cell, merged, table_blocks
from dayi_services.knowledge.files.documents.word_styles import ON, Element, Styles, W, number, value

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy, for old programs
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_UNREAD = {W + "del", W + "moveFrom", W + "pPr", W + "sdtPr", W + "rt", _FALLBACK}
_HIDING = ("vanish", "strike", "dstrike")
_CHARACTERS = {W + "tab": " ", W + "ptab": " ", W + "cr": BREAK, W + "br": BREAK, W + "noBreakHyphen": "-"}


class Walk:
    def __init__(self, styles: Styles, addresses: Mapping[str, str]) -> None:
        self.styles = styles
        self.addresses = addresses  # of links, by their ids
        self.page = 1
        self.just_turned = False  # Word marks a page break that the author typed a second time, as rendered.
        self.fields: list[str] = []  # the instructions of the open fields
        self.bold: list[Block] = []  # paragraphs that would pass for headings
        self.all_bold = True

    def blocks_in(self, parent: Element) -> list[Block]:
        blocks = []
        for element in _find(parent, W + "p", W + "tbl"):
            blocks += self._paragraph(element) if element.tag == W + "p" else self._table(element)
        return blocks

    def _paragraph(self, paragraph: Element) -> list[Block]:
        if self.styles.setting(paragraph, "pageBreakBefore") in ON and not self.just_turned:
            self.page, self.just_turned = self.page + 1, True
        style = value(paragraph, "pPr", "pStyle")
        runs = list(_find(paragraph, W + "r", _MATH + "r"))
        texts = [self._run(run, style) for run in runs]
        text, page = "".join(texts), self.page
        self.page += text.count(PAGE_TURN)
        blocks = []
        if text.strip() and not self.styles.is_contents(paragraph) and not is_contents_line(text):
            marker = self.styles.next_marker(paragraph) or ("" if MARKER.match(text.lstrip()) else None)
            page += text[: len(text) - len(text.lstrip())].count(PAGE_TURN)
            if (level := self.styles.heading_level(paragraph)) is not None:
                blocks = [Block("heading", flow(extracted(text.replace(PAGE_TURN, ""))), level, page)]
            else:
                blocks = paged_blocks(text.strip(), page, marker)
            pairs = zip(runs, texts, strict=True)
            bold = list(takewhile(lambda pair: not pair[1].strip() or self.styles.has(pair[0], style, "b"), pairs))
            is_bold = len(bold) == len(runs)
            links = self._links(paragraph)
            for block in blocks:
                block.links = links
            if blocks and level is None:
                blocks[0].strong = plain(flow(extracted("".join(its for _, its in bold).replace(PAGE_TURN, ""))))
            self.all_bold &= is_bold
            if is_bold and level is None and marker != "- " and is_like_heading(text.strip()):
                self.bold += blocks
        text_boxes = [box for run in runs for box in _find(run, W + "txbxContent")]
        return blocks + [block for box in text_boxes for block in self.blocks_in(box)]

    def _links(self, paragraph: Element) -> list[tuple[str, str]]:
        return [
            ("".join(map(_shown, link.iter(W + "t"))).strip(), self.addresses.get(link.get(_LINK_ID), ""))
            for link in paragraph.iterchildren(W + "hyperlink")
        ]

    def _run(self, run: Element, style: str | None) -> str:
        parts = []
        # Asked once, since each look at the run's properties passes all of its children.
        is_hidden = any(self.styles.has(run, style, quality) for quality in _HIDING)
        for child in run:
            if child.tag == W + "lastRenderedPageBreak":
                parts.append("" if self.just_turned else PAGE_TURN)
                self.just_turned = False
            elif child.tag == W + "br" and child.get(W + "type") == "page":
                parts.append(BREAK + PAGE_TURN)
                self.just_turned = True
            elif child.tag in (W + "fldChar", W + "instrText"):
                self._follow_field(child)
            elif (shown := _shown(child)) and not is_hidden and not self._is_in_contents():
                parts.append(shown)
                self.just_turned = False
        text = "".join(parts)
        if text[:1].isdigit() and value(run, "rPr", "vertAlign") == "superscript":
            return "^" + text  # 10² is not 102.
        return text

    def _follow_field(self, mark: Element) -> None:
        if mark.get(W + "fldCharType") == "begin":
            self.fields.append("")
        elif self.fields and mark.get(W + "fldCharType") == "end":
            self.fields.pop()
        elif self.fields:
            self.fields[-1] = (self.fields[-1] + (mark.text or "")).lstrip()[:4]

    def _is_in_contents(self) -> bool:
        return bool(self.fields) and self.fields[0].strip() == "TOC"

    def _table(self, table: Element) -> list[Block]:
        elements = [row for row in _find(table, W + "tr") if not value(row, "trPr", "del")]
        if all(len(list(_find(row, W + "tc"))) < 2 for row in elements):  # only a box around text
            return [block for row in elements for block in self.blocks_in(row)]
        rows: list[list[Cell]] = []
        pages, bold = [], len(self.bold)
        above: dict[int, tuple[list[Cell], int]] = {}  # where each column's last cell is
        for row in elements:
            is_header = value(row, "trPr", "tblHeader") in ON or (not rows and self.styles.has_header_row(table))
            column = number(value(row, "trPr", "gridBefore"), 0)
            cells = [Cell([], across=column)] if column else []
            start = end = self.page
            inside: list[Block] = []
            for element in _find(row, W + "tc"):
                self.page, self.all_bold = start, True  # Each cell of a row may mark the same page break.
                blocks = self.blocks_in(element)
                inside, end = inside or blocks, max(end, self.page)
                across = number(value(element, "tcPr", "gridSpan"), 1)
                if value(element, "tcPr", "vMerge") in ("1", "continue") and column in above and not blocks:
                    owner, index = above[column]
                    owner[index] = owner[index]._replace(down=owner[index].down + 1)
                else:
                    above[column] = cells, len(cells)
                    cells.append(Cell(merged(blocks), is_header or (self.all_bold and bool(blocks)), across))
                column += across
            self.page = end
            rows.append(cells)
            pages.append(inside[0].page if inside else start)
        del self.bold[bold:]
        return table_blocks(rows, pages)


def _shown(child: Element) -> str:
    if child.tag in (W + "t", _MATH + "t"):
        return str(child.text or "")
    if child.tag == W + "ruby":
        return "".join(text.text or "" for text in _find(child, W + "t"))
    return _CHARACTERS.get(child.tag, "")


def _find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost descendants with these tags: through links, insertions and content controls."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNREAD and len(child) and not _is_filler(child):
            yield from _find(child, *tags)


def _is_filler(element: Element) -> bool:
    return element.tag == W + "sdt" and (
        value(element, "sdtPr", "docPartObj", "docPartGallery") == "Table of Contents"
        or value(element, "sdtPr", "showingPlcHdr") in ON
    )
