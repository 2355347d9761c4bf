"""Turns Markdown into HTML that is safe to put in any page."""

import re
from functools import cache, lru_cache
from html import escape
from operator import eq
from typing import TYPE_CHECKING

from dayi.v1.reader_pb2 import Excerpt

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# An address that is relative to a page which is not published leads nowhere.
_DEAD_LINK = re.compile(r'<a href="(?![a-z]+:|//)[^>]*>(.*?)</a>', re.DOTALL | re.IGNORECASE)
_DEAD_PICTURE = re.compile(r'<img src="(?!https?:|//)[^>]*>', re.IGNORECASE)
_EMPTY = re.compile(r"<p>(?:\s|<br>)*</p>\n?")
_TEXT = re.compile(r"(?<=>)[^<]+")
_CONTEXT = 40


@lru_cache(maxsize=1024)
def render(markdown: str) -> str:
    return str(_renderer().render(markdown))


def render_section(markdown: str, quote: Excerpt) -> str:
    """With the quote marked, unless markup divides it."""
    html = _EMPTY.sub("", _DEAD_PICTURE.sub("", _DEAD_LINK.sub(r"\1", render(markdown))))
    words, before, after = map(_escaped, (quote.marked, quote.before[-_CONTEXT:], quote.after[:_CONTEXT]))

    def shared_context(at: int) -> int:
        left, right = html[max(0, at - _CONTEXT) : at], html[at + len(words) :][:_CONTEXT]
        return sum(map(eq, left[::-1], before[::-1], strict=False)) + sum(map(eq, right, after, strict=False))

    texts = _TEXT.finditer(html) if words else ()
    places = [one.start() for text in texts for one in re.compile(re.escape(words)).finditer(html, *text.span())]
    if not places:
        return html
    at = max(places, key=shared_context)
    return f"{html[:at]}<mark>{words}</mark>{html[at + len(words) :]}"


def _escaped(text: str) -> str:
    """As the renderer escapes it."""
    return escape(text, quote=False).replace('"', "&quot;")


@cache
def _renderer() -> MarkdownIt:
    from markdown_it import MarkdownIt

    # This preset escapes HTML and refuses script links.
    return MarkdownIt("js-default", {"breaks": True})
