"""One Markdown paragraph, heading or cell: its words without markup, and the Markdown that a reply may show."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from dayi_models.text.normalize import has_han
from dayi_services.knowledge.files.documents import markup
from dayi_services.knowledge.files.documents.blocks import BREAK, UNSPACED, Piece, flow
from dayi_services.knowledge.files.documents.cursor import Cursor

NESTING = 60  # markdown-it drops what lies deeper, without a word.

_LABEL_NESTING = 6  # brackets inside one another
_BRACKET = re.compile(r"[\[\]]")
_STRUCK = re.compile(r"<(/?)(?:del|s|strike)>", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<(?:br|/p|/li)\b", re.IGNORECASE)

_PICTURE = re.compile(r"""<img\b[^>]*?\ssrc=["']([^"']*)""", re.IGNORECASE)
_WRAPPED = re.compile(f"(?<={UNSPACED.pattern})\0|\0(?={UNSPACED.pattern})")

_Rule = Callable[[StateInline, bool], bool]


class _Parser(MarkdownIt):
    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        """Chinese has no spaces, so "[注意]: 请勿拆机" would pass for a link's definition, and be dropped."""
        return "%" not in url or any(mark in url for mark in "/.#:")


@cache
def parser() -> MarkdownIt:
    markdown = _Parser("commonmark", {"maxNesting": NESTING}).enable(["table", "strikethrough"]).disable("text_join")
    markdown.inline.ruler.at("link", _noting_target(rules_inline.link))
    markdown.inline.ruler.at("image", _noting_target(rules_inline.image))
    markdown.parse("Rules compile on first use, which is *not* safe across threads.")
    return markdown


def _noting_target(rule: _Rule) -> _Rule:
    """Keeps a link's target, or a whole image, as it was written, for the cursor to step over."""

    def noting(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if state.src[start] not in "![" or start + (state.src[start] == "!") not in _label_starts(state):
            return False
        matched = rule(state, silent)
        if matched and not silent:
            end = state.pos
            if state.src[start] == "[":
                start = state.md.helpers.parseLinkLabel(state, start, True)
            state.tokens[-1].meta["written"] = state.src[start:end]
        return matched

    return noting


def _label_starts(state: StateInline) -> set[int]:
    """Each [ that may start a link's words. The parser would search on from every one in a run of them."""
    if "label_starts" not in vars(state):
        starts, unclosed = set(), []
        for bracket in _BRACKET.finditer(state.src):
            if bracket[0] == "[":
                starts.add(bracket.start())
                unclosed.append(bracket.start())
                if len(unclosed) > _LABEL_NESTING:
                    starts.discard(unclosed.pop(0))
            elif unclosed:
                unclosed.pop()
        vars(state)["label_starts"] = starts
    found: set[int] = vars(state)["label_starts"]
    return found


def read_inline(inline: Token, cursor: Cursor, in_table: bool) -> tuple[list[Piece], str]:
    """The Markdown has no HTML, comments or struck-out words, and each link has its address in place."""
    pieces: list[Piece] = []
    shown: list[str] = []
    struck: list[tuple[int, int]] = []  # An old price that is struck out must not become an answer.
    address = ""
    for token in inline.children or []:
        tag = _STRUCK.fullmatch(token.content) if token.type == "html_inline" else None
        if token.type == "s_open" or (tag and not tag[1]):
            struck.append((len(pieces), len(shown)))
        elif struck and (token.type == "s_close" or tag):
            kept_pieces, kept_shown = struck.pop()
            del pieces[kept_pieces:], shown[kept_shown:]
        address = str(token.attrs.get("href", address))
        pieces += _pieces(token, cursor, in_table)
        shown.append(_markdown(token, address))
    return flow(pieces), _WRAPPED.sub("", "".join(shown)).replace("\0", " ").strip()


def _markdown(token: Token, address: str) -> str:
    """NUL, which the parser never lets through, stands for where a line was wrapped."""
    match token.type:
        case "text":
            return token.content
        case "code_inline":
            return markup.code_span(token.content)
        case "softbreak":
            return "\0"
        case "hardbreak":
            return "\n"
        case "link_open":
            return "["
        case "link_close":
            return markup.link("", address).removeprefix("[")
        case "image":
            return markup.picture(token.content, str(token.attrs["src"]))
        case "html_inline" if found := _PICTURE.match(token.content):
            return markup.picture("", found[1])
        case "html_inline":
            return "\n" if _LINE_BREAK.match(token.content) else ""
        case "s_open" | "s_close":
            return ""
    return token.markup


def _pieces(token: Token, cursor: Cursor, in_table: bool) -> list[Piece]:
    match token.type:
        case "text":
            # CommonMark leaves the stars of "**注意：**请" as text, which no author means.
            parts = token.content.split("**") if has_han(token.content) else [token.content]
            take = cursor.take_words if in_table and "|" in token.content else cursor.take
            return [piece for part in parts for piece in take(part)]
        case "code_inline":
            cursor.take(token.markup)
            pieces = cursor.take_words(token.content)
            cursor.take(token.markup)
            return pieces
        case "text_special" if token.info == "escape":
            return cursor.take_words(token.content)
        case "text_special":
            [written] = cursor.take(token.markup)
            return [Piece(token.content, written.source if token.content == "&" else None)]
        case "softbreak":
            return [Piece("\n")]
        case "hardbreak":
            return [Piece(BREAK)]
        case "html_inline":
            cursor.take_words(token.content)
            return [Piece(BREAK)] if _LINE_BREAK.match(token.content) else []
        case "link_open" | "link_close" | "image":
            cursor.take_words(token.meta.get("written", ""))
        case _:
            cursor.take(token.markup)
    return []
