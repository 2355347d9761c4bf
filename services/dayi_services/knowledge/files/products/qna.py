"""The .qna files of the Bot Framework's tools."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from dayi_models.text.normalize import exact_key, fold
from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.files.products.assembly import Remarks, entry, finished, follow_up, synonyms
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Item

_QUESTION = re.compile(r"#+\s*[?？](.*)")
_ID = re.compile(r"<a\s+id\s*=\s*[\"']([^\"']*)[\"']\s*>\s*</a>", re.IGNORECASE)
_SOURCE = re.compile(r">\s*!#\s*@qna\.pair\.source\s*=(.*)", re.IGNORECASE)
_LIST = re.compile(r"\*{2,3}(filters|prompts)\s*+:?\s*+\*{2,3}:?", re.IGNORECASE)
_SYNONYMS = re.compile(r"\$([^:]+):\s*qna-alterations?\s*=", re.IGNORECASE)
_LINK = re.compile(r"\[(.*?)\]\s*+\((.*)\)\s*+(`?context-only`?)?", re.IGNORECASE)
_REFERENCE = re.compile(r"(?:[-*+] *)?\[[^\]]*\]\([^)]*\)")
_OPENING = re.compile(r"^\s*`{3,}(?:markdown\b|\w*[ \t]*$)", re.IGNORECASE | re.MULTILINE)
_LONGEST_LINK = 4_000


@dataclass
class _Pair:
    place: str
    id: str
    source: str
    questions: list[str]
    answer: str = ""
    filters: list[str] = field(default_factory=list)
    prompts: list[str] = field(default_factory=list)


def read(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    source.check_size()
    remarks = Remarks()
    pairs, groups = _parse(source.name, [line.rstrip("\n") for line in source.lines()], remarks)
    found = [Found(entry(each.id, each.questions, each.answer, source=each.source), each.place) for each in pairs]
    for pair, one in zip(pairs, found, strict=True):
        filters = (text.lower().partition("=") for text in pair.filters)
        one.record.tags = {key.strip(): value.strip() for key, _, value in filters}
    kept = finished(found, remarks)
    targets = {"?" + _key(text): each for each, *_ in kept[::-1] for text in (each.question, *each.phrasings)}
    targets |= {each.id: each for each, *_ in kept}
    for pair, one in zip(pairs, found, strict=True):
        for prompt in pair.prompts:
            link = _LINK.fullmatch(prompt[:_LONGEST_LINK])
            name = unquote(link[2][1:]).strip() if link and link[2].startswith("#") else ""
            if link and (target := targets.get(name) or targets.get("?" + _key(name))):
                one.record.follow_ups.append(follow_up(target.id, link[1]))
                target.context_only |= bool(link[3])
            else:
                remarks.add("Prompts that lead to nothing in this file were left out", prompt)
    yield from finished(kept, remarks)
    yield from synonyms(source.name, groups, remarks)
    remarks.report(source.name, notes)


def _key(question: str) -> str:
    return exact_key(fold(question))


def _parse(name: str, lines: list[str], remarks: Remarks) -> tuple[list[_Pair], list[list[str]]]:
    pairs: list[_Pair] = []
    groups: list[list[str]] = []
    items: list[str] | None = None  # the list that the next "- " line belongs to
    id = source = ""
    end = 0
    for index, line in enumerate(map(str.strip, lines)):
        place = f"{name}, line {index + 1}"
        if index < end or not line:
            continue
        if match := _QUESTION.fullmatch(line):
            pairs.append(_Pair(place, id, source, items := [match[1]]))
            id = source = ""
        elif match := _ID.fullmatch(line):
            id = match[1].strip()
        elif match := _SOURCE.fullmatch(line):
            source = match[1].strip()
        elif pairs and (match := _LIST.fullmatch(line)):
            items = getattr(pairs[-1], match[1].lower())
        elif match := _SYNONYMS.fullmatch(line):
            groups.append(items := [match[1]])
        elif line.startswith("```"):
            if not pairs or pairs[-1].answer:
                raise invalid(f"{place}: The answer has no question. Put a line that starts with '# ?' above it.")
            end = _answer_end(lines, index, place)
            inside = _OPENING.sub("", "\n".join(lines[index:end]), count=1).rstrip().removesuffix("```")
            pairs[-1].answer, items = textwrap.dedent(inside).replace("\\`", "`"), None
        elif _REFERENCE.fullmatch(line) and not (pairs and items is pairs[-1].prompts and line[0] != "["):
            remarks.add("Links are not followed. Import what they lead to as well", line)
        elif line[0] in "-*+" and items is not None:
            items.append(line[1:].strip())
        elif line[0] != ">":
            remarks.add("Lines that are no part of a question or an answer were left out", line)
    return pairs, groups


def _answer_end(lines: list[str], start: int, place: str) -> int:
    """After the last fence before the next question, since an answer may have code in fences of its own."""
    end = 0
    for index in range(start + 1, len(lines)):
        if _QUESTION.fullmatch(line := lines[index].strip()):
            break
        if line.endswith("```") and not line.startswith(">"):
            end = index + 1
    if not end:
        raise invalid(f"{place}: The answer that starts with {shorten(lines[start].strip())} is not closed with ```.")
    return end
