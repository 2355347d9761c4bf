"""Web pages: the article, without the site around it."""

from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from dayi_services.knowledge.files.documents.blocks import Block, Document, Piece, extracted, web_address
from dayi_services.knowledge.files.documents.html_walk import Walk, is_shown


def read(name: str, text: str) -> Document:
    page = LexborHTMLParser(text)
    roots = [node for node in page.css("main, [role=main]") if _is_in_view(node)][:1]
    blocks = _blocks(name, roots[0], extracted) if roots else []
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
    body = LexborHTMLParser(text).body
    return _blocks(name, body, place) if body else []


def _blocks(name: str, root: LexborNode, place: Callable[[str], list[Piece]]) -> list[Block]:
    return Walk(name, place).blocks_in(root)


def _is_in_view(node: LexborNode | None) -> bool:
    while node and node.is_element_node:
        if not is_shown(node, in_article=True):
            return False
        node = node.parent
    return True
