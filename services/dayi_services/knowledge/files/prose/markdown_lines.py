"""Markdown as lines that keep the owner's own markup."""

import re
from collections.abc import Iterator
from typing import Any

from dayi_runtime import limits
from dayi_services.knowledge.files.documents.blocks import extracted
from dayi_services.knowledge.files.documents.markdown import body_start
from dayi_services.knowledge.files.documents.markdown_inline import parser
from dayi_services.knowledge.files.prose import labels
from dayi_services.knowledge.files.prose.lines import BODY, STRONG, Line, of_blocks
from dayi_services.knowledge.files.wording import is_question

_BOLD_START = re.compile(r"([\s>]*+(?:[-*+] |\d+[.)] )?\s*+(\*\*|__)(?:(?!\2).)++\2[?？]?)(.*)", re.DOTALL)
_HEADING_ID = re.compile(r"\{#[^{}]*\}$")
_REFERENCE = re.compile(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\])?(?![(\[])")


def read(name: str, text: str) -> Iterator[Line]:
    source = re.split(r"\r\n?|\n", text[body_start(text) :])
    env: dict[str, Any] = {}
    tokens = parser().parse("\n".join(source), env)
    for index, token in enumerate(tokens):
        if not token.map:
            continue
        rows = source[slice(*token.map)]
        gap = "\n" if token.map[0] and source[token.map[0] - 1].strip(" >") else "\n\n"
        if token.type == "heading_open":
            words = _words(_HEADING_ID.sub("", tokens[index + 1].content), env)
            yield Line(words, f"{'#' * int(token.tag[1])} {words}", int(token.tag[1]))
        elif token.type == "paragraph_open":
            for part in _parts(rows, env):
                yield _line(part, gap, env)
                gap = "\n"
        elif token.type == "html_block":
            yield from _of_html(name, token.content)
        elif token.type == "table_open" and any(
            labels.QUESTION.match(f"{cell.strip()}:") for cell in rows[0].split("|")
        ):
            yield from _of_html(name, parser().render("\n".join(rows)))
        elif token.type in ("fence", "code_block", "table_open"):
            yield Line("", "\n".join(rows), gap=gap)


def _of_html(name: str, html: str) -> Iterator[Line]:
    from dayi_services.knowledge.files.documents.html import fragment_blocks

    # A box may go on after this fragment.
    return (line._replace(box=0) for line in of_blocks(fragment_blocks(name, html, extracted)))


def _parts(rows: list[str], env: dict[str, Any]) -> Iterator[str]:
    """A paragraph is cut where a question or an answer starts."""
    parts: list[list[str]] = []
    after_question = True
    for row in rows:
        words = _words(row, env)
        bold = _BOLD_START.fullmatch(row)
        is_labelled = labels.QUESTION.match(words) or labels.ANSWER.match(words)
        if after_question or is_labelled or (bold and is_question(bold[1])):
            parts.append([])
        if bold and bold[3].strip() and bold[1].rstrip("*_").endswith(("?", "？")):
            parts[-1:] = [[*parts[-1], bold[1]], [bold[3].lstrip(" :：")]]
        elif not bold and (is_labelled or is_question(words)) and labels.ANSWER_IN_LINE.search(row):
            question, answer = labels.ANSWER_IN_LINE.split(row, maxsplit=1)
            parts[-1:] = [[*parts[-1], question], [answer]]
        else:
            parts[-1].append(row)
        is_whole = bool(bold and not bold[3].strip(" \\"))
        after_question = len(parts[-1]) == 1 and parts[-1][0] == row and (is_whole or words.endswith(("?", "？")))
    return ("\n".join(part) for part in parts)


def _line(markdown: str, gap: str, env: dict[str, Any]) -> Line:
    bold = _BOLD_START.fullmatch(markdown)
    words = _words(markdown, env)
    for child in _inline(markdown, env) if "<" in markdown else ():
        if child.type == "html_inline":  # An answer would show it as text.
            markdown = markdown.replace(child.content, "\n" * child.content.lower().startswith("<br"), 1)
    if env.get("references"):
        markdown = _REFERENCE.sub(lambda match: _spelt_out(match, env["references"]), markdown)
    return Line(words, markdown.rstrip(), STRONG if bold and not _words(bold[3], env).strip("\\") else BODY, gap)


def _spelt_out(match: re.Match[str], references: dict[str, Any]) -> str:
    """An answer is shown without the link definitions at the file's end."""
    target = references.get(" ".join((match[2] or match[1]).split()).upper())
    return f"[{match[1]}]({target['href']})" if target else match[0]


def _inline(markdown: str, env: dict[str, Any]) -> list[Any]:
    tokens = parser().parseInline(markdown[: limits.ANSWER_CHARACTERS], env)  # No entry could hold more.
    return [child for token in tokens for child in token.children or ()]


def _words(markdown: str, env: dict[str, Any]) -> str:
    children = _inline(markdown.lstrip(" \t>"), env)
    shown = ("text", "text_special", "code_inline")
    words = "".join(child.content if child.type in shown else " " * child.type.endswith("break") for child in children)
    return " ".join(words.replace("**", "").split())
