"""Drops the lines that only help a reader find the way."""

import re
from collections.abc import Sequence

from dayi_services.knowledge.files.prose import labels
from dayi_services.knowledge.files.prose.lines import BODY, STRONG, Line
from dayi_services.knowledge.files.wording import is_question

_CONTROL = re.compile(
    r"\W*+(?:(?:(?:back|return|go) to (?:the )?)?top|(?:返回|回到)(?:顶部|目录)|was this (?:\w+ )?helpful)\W*",
    re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r" \d{1,3}$")


def without_furniture(lines: Sequence[Line]) -> list[Line]:
    contents = _contents(lines)
    return [line for index, line in enumerate(lines) if index not in contents and not _CONTROL.fullmatch(line.text)]


def _contents(lines: Sequence[Line]) -> set[int]:
    """A table of contents is a run of lines that each come again as a question or a heading."""
    keys = [labels.key(line.text) if len(line.text) < 400 else "" for line in lines]
    last = {
        key: index
        for index, (key, line) in enumerate(zip(keys, lines, strict=True))
        if key and (line.level < BODY or is_question(line.text) or labels.bare(line.text) != line.text)
    }

    def comes_again(index: int) -> bool:
        line = lines[index]
        unpaged = labels.key(_PAGE_NUMBER.sub("", line.text)) if line.text[-1:].isdigit() else ""
        return line.level >= STRONG and max(last.get(keys[index], 0), last.get(unpaged, 0)) > index

    listed: set[int] = set()
    run: list[int] = []
    for index in range(len(lines) + 1):
        if index < len(lines) and comes_again(index):
            run.append(index)
            continue
        # Steps that two answers share come again too, but they neither ask nor head anything.
        telling = [
            each for each in run if is_question(lines[each].text) or lines[last.get(keys[each], each)].level < BODY
        ]
        if len(telling) > max(1, len(run) / 2):
            listed.update(run)
        run = []
    return listed
