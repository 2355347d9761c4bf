"""Finds a table's header, and what each column holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dayi_models.text.normalize import fold
from dayi_runtime.errors import ServiceError, invalid, shorten

HEADER_ROWS = 30  # how far down the header may be

_QUESTION = r"(?:standard|faq)?questions?|q|query|(?:标准|常见|用户)?问(?:题|法)?|提问"
_ANSWER = r"(?:standard)?answers?|a|response|reply|(?:标准)?(?:答案|回答|回复|答复)|解答|答"
_NAMES = {
    "id": r"(?:entry|faq|qna|question)?id|(?:问题)?(?:编号|id)",
    "question": _QUESTION,
    "phrasings": rf"(?:(?:other|similar|alternate|alternative)(?:questions?|phrasings?)|phrasings?"
    rf"|(?:相似|扩展|其他)问(?:题|法)?)\d*|(?:{_QUESTION})(?:\d+|en|zh|english|chinese)|[英中]文问题",
    "answer": _ANSWER,
    "answer_en": r"answer(?:en|english)|英文(?:答案|回答)",
    "answer_zh": r"answer(?:zh|chinese)|中文(?:答案|回答)",
    "tags": r"tags?|metadata|标签",
    "follow_ups": r"followups?|追问|后续问题|关联问题",
}
_ROLE = re.compile("|".join(f"(?P<{role}>{names})" for role, names in _NAMES.items()))


class Header(NamedTuple):
    row: int
    roles: list[str | None]  # for each column; None when Dayi has no use for it


class Layout(NamedTuple):
    """The columns that a kind of table cannot do without: one role from each group."""

    needs: tuple[set[str], ...]
    example: str

    def find_header(self, rows: Sequence[Sequence[str]]) -> Header | None:
        for number, row in enumerate(rows[:HEADER_ROWS]):
            roles = [_role(cell) for cell in row]
            if all(group.intersection(roles) for group in self.needs):
                return Header(number, roles)
        return None

    def missing(self, name: str, first_line: str) -> ServiceError:
        return invalid(
            f"{name}, row 1: No row names the columns {self.example}. The file starts with {shorten(first_line)}."
        )


ENTRIES = Layout(
    ({"question", "phrasings"}, {"answer", "answer_en", "answer_zh"}), "'question' and 'answer' (or 问题 and 答案)"
)
LABELLED = Layout(({"question"}, {"id"}), "'question' and 'id'")


def _role(cell: str) -> str | None:
    name = fold(cell[:80])
    # "Answer (en)" counts whole, and "问题（必填）" without its remark.
    for candidate in (name, re.split(r"[(\[]", name)[0]):
        if match := _ROLE.fullmatch(re.sub(r"[\W_]", "", candidate)):
            return match.lastgroup
    return None
