"""Markdown: CommonMark, with tables and front matter."""

import html
import re
from collections.abc import Iterator
from typing import Literal

from markdown_it.token import Token

from dayi_services.knowledge.files.documents import markup
from dayi_services.knowledge.files.documents.blocks import Block, Document, Piece, flow, plain, too_deep, web_address
from dayi_services.knowledge.files.documents.cursor import Cursor
from dayi_services.knowledge.files.documents.markdown_inline import NESTING, parser, read_inline
from dayi_services.knowledge.files.documents.tables import Cell, table_blocks

_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\r?\n(?=[\w-]+ *[:=])(.*?)\n\1 *(?:\r?\n|$)", re.DOTALL)
_LANGUAGE = re.compile(r"[\w+#-]*")
_BAR = re.compile(r"(?<!\\)\|")
_FIELD = re.compile(r"^(title|url) *[:=](.*)", re.MULTILINE)
_HTML_MARKUP = re.compile(r"""<!--.*?(?:-->|$)|</?[a-z](?:"[^"<]*"|'[^'<]*'|[^<>])*+>|&#?\w+;?""", re.DOTALL | re.I)


def read(name: str, text: str) -> Document:
    front = _FRONT_MATTER.match(text)
    fields = {key: _unquoted(value.strip()) for key, value in _FIELD.findall(front[2] if front else "")}
    body = body_start(text)
    tokens = parser().parse(text[body:])
    if any(token.level >= NESTING - 1 for token in tokens):
        raise too_deep(name)
    lines = [body, *(end.end() for end in _LINE_END.finditer(text, body)), len(text)]
    blocks = list(_blocks(name, tokens, Cursor(text, text.replace("\0", "\ufffd")), lines))
    return Document(blocks, fields.get("title", ""), web_address(fields.get("url", "")))


def body_start(text: str) -> int:
    front = _FRONT_MATTER.match(text)
    return front.end() if front else 0


def _unquoted(value: str) -> str:
    return value[1:-1] if value[:1] in "\"'" and value[-1:] == value[:1] else value.lstrip(">|-")


def _blocks(name: str, tokens: list[Token], cursor: Cursor, lines: list[int]) -> Iterator[Block]:
    numbers: list[int | None] = []  # of the next item, in each open list
    marker: list[Piece] = []
    rows: list[list[Cell]] = []
    for index, token in enumerate(tokens):
        if token.map:
            cursor.enter(lines[token.map[0]], lines[token.map[1]])
        match token.type:
            case "bullet_list_open":
                numbers.append(None)
            case "ordered_list_open":
                numbers.append(int(token.attrs.get("start", 1)))
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
                marker = []
            case "list_item_open":
                cursor.take(token.info + token.markup)
                number = numbers[-1]
                marker = [Piece("- " if number is None else f"{number}. ")]
                numbers[-1] = None if number is None else number + 1
            case "tr_open":
                rows.append([])
            case "tr_close":
                rows[-1] += _excess_cells(len(rows[-1]), cursor)
            case "table_close":
                yield from table_blocks(rows)
                rows = []
            case "inline":
                opening = tokens[index - 1]
                pieces, shown = read_inline(token, cursor, bool(rows))
                if rows:
                    rows[-1].append(Cell(pieces, is_header=opening.tag == "th", markdown=shown))
                elif opening.type == "heading_open":
                    yield Block("heading", pieces, level=int(opening.tag[1]))
                elif pieces or shown:
                    kind: Literal["item", "paragraph"] = "item" if numbers else "paragraph"
                    indent = len(numbers) - bool(marker)
                    yield Block(kind, pieces and marker + pieces, markdown=plain(marker) + shown, indent=indent)
                    marker = []
            case "fence" | "code_block" if token.map:
                pieces = _code(token.content, cursor, lines, token.map[0] + (token.type == "fence"))
                shown = markup.fenced(token.content.rstrip("\n"), _LANGUAGE.findall(token.info)[0]) if pieces else ""
                yield Block("code", pieces, markdown=shown, indent=len(numbers) - bool(marker))
            case "html_block":
                yield from _html(name, token.content, cursor)


def _excess_cells(width: int, cursor: Cursor) -> list[Cell]:
    """The parser drops cells that have no column, as when a "|" was not escaped."""
    line = cursor.source[cursor.start : cursor.end]
    ends = [bar.end() for bar in _BAR.finditer(line)][line.lstrip("> \t").startswith("|") :]
    if len(ends) < width:
        return []
    pieces = flow([Piece(line[ends[width - 1] :].rstrip("| \t\r\n"), cursor.start + ends[width - 1])])
    return [Cell(pieces)] if pieces else []


def _code(content: str, cursor: Cursor, lines: list[int], first: int) -> list[Piece]:
    pieces: list[Piece] = []
    for number, line in enumerate(content.split("\n"), first):
        if line.strip():
            cursor.at = max(cursor.at, lines[number])
            indent = line[: len(line) - len(line.lstrip())]
            pieces += [Piece("\n" + indent), *cursor.take(line.strip())]
    return pieces[1:]


def _html(name: str, content: str, cursor: Cursor) -> list[Block]:
    from dayi_services.knowledge.files.documents.html import fragment_blocks

    def as_shown(found: re.Match[str]) -> str:
        return html.unescape(found[0]).ljust(len(found[0])) if found[0][0] == "&" else " " * len(found[0])

    source = cursor.source[cursor.at : cursor.end]
    inner = Cursor(source, _HTML_MARKUP.sub(as_shown, source))

    def place(text: str) -> list[Piece]:
        pieces = [piece for part in re.findall(r"\s+|\w+|.", text) for piece in inner.take_words(part)]
        return [Piece(text, None if at is None else cursor.at + at) for text, at in pieces]

    return fragment_blocks(name, content, place)
