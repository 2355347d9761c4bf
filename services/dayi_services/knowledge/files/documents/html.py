"""Web pages: the article, without the site around it."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from dayi_services.knowledge.files.documents.blocks import Block, Document, Piece, extracted, too_deep, web_address
from dayi_services.knowledge.files.documents.html_roles import is_shown, unfold_answers
from dayi_services.knowledge.files.documents.html_walk import Walk

_MAINS = 20  # A page may have several, with all but one hidden.
_CLOSED_TAG = re.compile(r"<(/?)(?:div|span|section|article|main|blockquote|[oud]l|table|center)\b", re.IGNORECASE)
_PARSED_DEPTH = 10_000


def read(name: str, text: str) -> Document:
    page = _parse(name, text)
    unfold_answers(page)
    main = next(filter(_is_in_view, page.css("main, [role=main]")[:_MAINS]), None)
    blocks = _blocks(name, main, extracted) if main else []
    if not blocks and page.body:
        blocks = _blocks(name, page.body, extracted)
    titles = [block.text for block in blocks if block.kind == "heading" and block.level == 1]
    if len(titles) != 1:
        titles = [node.text() for node in page.css("head > title")]
    link = page.css_first("link[rel~=canonical i]")
    url = web_address((link.attrs.get("href") or "").strip()) if link else ""
    return Document(blocks, " ".join(titles[0].split()) if titles else "", url)


def fragment_blocks(name: str, text: str, place: Callable[[str], list[Piece]]) -> list[Block]:
    """For HTML inside Markdown. `place` is given each text in order, and finds its offsets."""
    body = _parse(name, text).body
    return _blocks(name, body, place) if body else []


def _parse(name: str, text: str) -> LexborHTMLParser:
    depth = 0
    for slash in _CLOSED_TAG.findall(text):  # The parser's time grows with the square of the depth.
        depth = max(0, depth - 1) if slash else depth + 1
        if depth > _PARSED_DEPTH:
            raise too_deep(name)
    return LexborHTMLParser(text)


def _blocks(name: str, root: LexborNode, place: Callable[[str], list[Piece]]) -> list[Block]:
    return Walk(name, place).blocks_in(root)


def _is_in_view(node: LexborNode | None) -> bool:
    while node and node.is_element_node:
        if not is_shown(node, in_article=True):
            return False
        node = node.parent
    return True
