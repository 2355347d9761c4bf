"""Writes any format's blocks as Markdown, which is how a reply shows them."""

import re
from collections.abc import Iterable
from textwrap import indent
from urllib.parse import quote

from dayi_services.knowledge.files.documents.blocks import Block

_INDENT = "    "
_LINKS = 200  # in one block. Any more stay plain words.
_INLINE_MARKUP = re.compile(r"[*`]|\\(?=[^\w\s])|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)|(?<=\])[(:]|<(?=\w+:)")
_BLOCK_MARKUP = re.compile(r"(?m)^(?=[>|]|#{1,6} |[-=]+$)")
_UNSAFE_IN_ADDRESS = re.compile(r"[\s()<>|\\]")


def escaped(text: str) -> str:
    """Only what Markdown would act on, so that most text stays as it was written."""
    return _INLINE_MARKUP.sub(r"\\\g<0>", text)


def link(words: str, address: str) -> str:
    return f"[{words}]({_UNSAFE_IN_ADDRESS.sub(lambda found: quote(found[0]), address)})"


def picture(description: str, address: str) -> str:
    """A picture that is written into its address would fill the whole reply."""
    words = " ".join(re.sub(r"[][]", " ", description).split())
    return "" if not address or address.startswith("data:") else "!" + link(words, address)


def code_span(text: str) -> str:
    ticks, space = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{space}{text}{space}{ticks}"


def fenced(code: str, language: str = "") -> str:
    ticks = _ticks(code, 3)
    return f"{ticks}{language}\n{code}\n{ticks}"


def table_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def unindented(block: Block) -> str:
    if block.markdown:
        return block.markdown
    if block.kind == "code":
        return fenced(block.text)
    done, rest = "", block.text
    for words, address in block.links[:_LINKS]:
        if words and address and words in rest:
            before, _, rest = rest.partition(words)
            done += escaped(before) + link(escaped(words), address)
    return done + escaped(rest)


def markdown_of(block: Block) -> str:
    text = unindented(block)
    return indent(_BLOCK_MARKUP.sub(r"\\", text) if block.kind == "paragraph" else text, _INDENT * block.indent)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
