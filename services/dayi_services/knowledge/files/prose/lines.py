"""A document as a run of lines, each with its words and its Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dayi_services.knowledge.files.documents.blocks import Block, extracted
from dayi_services.knowledge.files.prose import labels
from dayi_services.knowledge.files.wording import is_question

STRONG = 20  # the level of a bold line, which is below that of any heading
BODY = 99

_LINKS = 200  # in one paragraph. Each is looked for in each line, so the rest stay plain words.
_LINKED = re.compile(r"(?:https?://|mailto:)[^\s<>]+", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"^(?:[^:;]{1,8}: )?\d+; ")


class Line(NamedTuple):
    text: str  # empty for code, in which nothing is a question
    markdown: str
    level: int = BODY
    gap: str = "\n\n"  # what parts it from the line before
    box: int = 0  # as in Block


def joined(lines: Iterable[Line]) -> str:
    return "".join(line.gap + line.markdown for line in lines).strip("\n")


def markdown_of_html(name: str, html: str) -> str:
    from dayi_services.knowledge.files.documents.html import fragment_blocks

    return joined(of_blocks(fragment_blocks(name, html, extracted)))


def of_blocks(blocks: Sequence[Block]) -> Iterator[Line]:
    in_list = False
    for block in blocks:
        if not (text := block.text) or block.kind == "columns":
            continue
        is_listed = block.kind == "item" and labels.NUMBER.sub("", text, count=1) != text
        gap, in_list = "\n" if in_list and is_listed else "\n\n", is_listed
        if block.kind == "code":
            yield Line("", f"```\n{text}\n```", box=block.box)
        elif block.kind == "heading" and block.strong != text:  # One that is only bold may be part of an answer.
            yield Line(" ".join(text.split()), f"**{text}**", max(block.level, 0), box=block.box)
        else:
            links = list(block.links[:_LINKS])
            for words, level in _parts(_ROW_NUMBER.sub("", text) if _is_pair(block) else text, block.strong):
                yield Line(words, _linked(words, links), level, gap, block.box)
                gap = "\n"


def _is_pair(block: Block) -> bool:
    return block.kind == "row" and bool(labels.QUESTION.match(_ROW_NUMBER.sub("", block.text)))


def _parts(text: str, strong: str) -> Iterator[tuple[str, int]]:
    """A question and its answer may share a paragraph."""
    start = text.find(strong, 0, len(strong) + 8) if strong else -1  # after a list's marker
    rest = text[start + len(strong) :]
    if start >= 0 and (not rest or rest[0] == "\n" or strong.endswith(("?", "？"))):
        lead = text[: start + len(strong)].split("\n")
        yield from ((line, STRONG) for line in lead)
        text = rest
    for line in filter(str.strip, text.split("\n")):
        is_pair = labels.QUESTION.match(line) or is_question(line)
        for part in labels.ANSWER_IN_LINE.split(line, maxsplit=1) if is_pair else [line]:
            yield part.strip(), BODY


def _linked(text: str, links: list[tuple[str, str]]) -> str:
    """Takes the links that it finds off the list."""
    done = ""
    for words, address in links[:]:
        if words and words in text:
            links.remove((words, address))
            before, _, text = text.partition(words)
            target = address.replace("(", "%28").replace(")", "%29")
            done += before + (f"[{words}]({target})" if _LINKED.fullmatch(address) and words != address else words)
    return done + text
