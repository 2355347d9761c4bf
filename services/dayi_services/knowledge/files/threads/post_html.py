"""A post's HTML as plain text, with its lists, quotations, headings and code blocks marked as in Markdown."""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_BLOCKS = frozenset("p div pre ul ol dl dt dd blockquote table hr h1 h2 h3 h4 h5 h6".split())
_UNREAD = ["script", "style", "del", "s", "strike"]  # The last three are words that their author took back.
_DEEPEST = 30
_SPACES = re.compile(r"[ \t\r\n]+")


def post_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(f"<body>{html}")
    page.strip_tags(_UNREAD)
    return "\n\n".join(_blocks(page.body, 0)) if page.body else ""


def _blocks(parent: LexborNode, depth: int) -> Iterator[str]:
    words: list[str] = []
    for node in (*parent.iter(include_text=True), None):
        if node is not None and (node.tag not in _BLOCKS or depth > _DEEPEST):
            words.append("\n" if node.tag == "br" else _SPACES.sub(" ", node.text()))
            continue
        if paragraph := "\n".join(filter(None, map(str.strip, "".join(words).split("\n")))):
            yield paragraph
        words.clear()
        if node is not None and (block := _block(node, depth + 1)):
            yield block


def _block(node: LexborNode, depth: int) -> str:
    if node.tag == "pre":
        return f"```\n{node.text().strip(chr(10))}\n```"
    if node.tag == "table":
        rows = (" | ".join(" ".join(cell.text().split()) for cell in row.iter()) for row in node.css("tr"))
        return "\n".join(f"| {row} |" for row in rows)
    if node.tag in ("ul", "ol"):
        items = filter(None, ("\n".join(_blocks(item, depth)) for item in node.iter()))
        marked = ((f"{number}. " if node.tag == "ol" else "- ", item) for number, item in enumerate(items, 1))
        return "\n".join(mark + indent(item, " " * len(mark)).lstrip() for mark, item in marked)
    text = "\n\n".join(_blocks(node, depth))
    if node.tag == "blockquote":
        return indent(text, "> ", lambda _: True)
    return f"# {text}" if text and node.tag in ("h1", "h2", "h3", "h4", "h5", "h6") else text
