"""Finds a table's header, and what each column holds."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from dayi_models.text.normalize import fold
from dayi_runtime.errors import ServiceError, invalid, shorten

HEADER_ROWS = 30  # how far down the header may be

_QUESTION = r"(?:standard|faq)?questions?|q|query|(?:标准|常见|用户)?问(?:题|法)?|提问"
_ANSWER = r"(?:standard)?answers?|a|response|reply|(?:标准)?(?:答案|回答|回复|答复)|解答|答"
_TAGS = r"tags?|metadata|标签"
_INTERNAL = r"(?:is)?(?:internal|private)|内部"
_ENTRY_NAMES = {
    "id": r"(?:entry|faq|qna|question)?id|(?:问题)?(?:编号|id)",
    "question": _QUESTION,
    "phrasings": rf"(?:(?:other|similar|alternate|alternative)(?:questions?|phrasings?)|phrasings?"
    rf"|(?:相似|扩展|其他)问(?:题|法)?)\d*|(?:{_QUESTION})(?:\d+|en|zh|english|chinese)|[英中]文问题",
    "answer": _ANSWER,
    "answer_en": r"answer(?:en|english)|英文(?:答案|回答)",
    "answer_zh": r"answer(?:zh|chinese)|中文(?:答案|回答)",
    "tags": _TAGS,
    "follow_ups": r"followups?|追问|后续问题|关联问题",
    "internal": _INTERNAL,
}

_OF_THREAD = "(?:thread|question|topic|ticket|问题|帖子|主题|工单)"
_OF_ANSWER = "(?:answer|reply|comment|回答|回复|答案)"
_DATE = "(?:(?:creat(?:ed|ion)|posted)?(?:date|time|datetime|timestamp)|created(?:at|on)?|(?:创建|发布)?(?:时间|日期))"
_AUTHOR = "(?:author|user|作者|用户)"
_THREAD_NAMES = {
    "id": "id|编号",
    "question_id": "questionid|qid|问题(?:编号|id)",
    "thread_id": rf"{_OF_THREAD}(?:id|no|number|编号|号)|thread|ticket",
    "question": rf"{_QUESTION}|{_OF_THREAD}?(?:title|subject|标题)|questiontext|主题",
    "body": rf"{_OF_THREAD}?(?:body|description|details?|正文|描述|详情)",
    "asker": rf"asker|askedby|requester|{_OF_THREAD}{_AUTHOR}|提问[者人]",
    "thread_date": rf"{_OF_THREAD}{_DATE}|asked(?:at|on)?|提问(?:时间|日期)",
    "answer_id": rf"{_OF_ANSWER}(?:id|编号)",
    "answer": rf"{_ANSWER}|text|{_OF_ANSWER}(?:text|body|内容)",
    "author": rf"{_OF_ANSWER}?{_AUTHOR}(?:id)?|answerer|answeredby|agent|(?:回答|回复)[者人]",
    "author_name": rf"{_OF_ANSWER}?{_AUTHOR}(?:name|名|昵称)|displayname|昵称",
    "votes": rf"{_OF_ANSWER}?(?:(?:up)?votes?|票数|投票数?|赞同数?)",
    "score": rf"{_OF_ANSWER}?(?:score|likes|点赞数?|得分)",
    "accepted": rf"(?:is|{_OF_ANSWER})?accepted(?:answer)?|issolution|(?:是否|已|被)?采纳",
    "answer_date": rf"{_OF_ANSWER}{_DATE}|answered(?:at|on)?",
    "date": _DATE,
    "tags": _TAGS,
    "url": rf"{_OF_THREAD}?(?:url|link|链接)",
    "internal": _INTERNAL,
}
_SIDE = "(?:question|sentence|text|q|问题|问句|句子)"
_PAIR_NAMES = {
    "a": rf"a|{_SIDE}[a1一]",
    "b": rf"b|{_SIDE}[b2二]",
    "duplicate": r"(?:is)?(?:duplicate|same)|label|(?:是否)?(?:重复|相同)|标签",
}


class Header(NamedTuple):
    row: int
    titles: Sequence[str]
    roles: list[str | None]  # for each column; None when Dayi has no use for it
    layout: "Layout"


class Layout:
    """A kind of table."""

    def __init__(self, names: Mapping[str, str], fits: Callable[[set[str | None]], object], example: str) -> None:
        """`names` has a pattern for each role, and `fits` says whether a row with some roles is the header."""
        self._role = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in names.items()))
        self._fits = fits
        self.example = example

    def header(self, number: int, row: Sequence[str]) -> Header | None:
        roles = [self._role_of(cell) for cell in row]
        return Header(number, row, roles, self) if self._fits(set(roles)) else None

    def _role_of(self, cell: str) -> str | None:
        name = fold(cell[:80])
        # "Answer (en)" counts whole, and "问题（必填）" without its remark.
        for candidate in (name, re.split(r"[(\[]", name)[0]):
            if match := self._role.fullmatch(re.sub(r"[\W_]", "", candidate)):
                return match.lastgroup
        return None


def find_header(rows: Iterable[Sequence[str]], layouts: Sequence[Layout]) -> Header | None:
    for number, row in enumerate(islice(rows, HEADER_ROWS)):
        for layout in layouts:
            if header := layout.header(number, row):
                return header
    return None


def no_header(name: str, first_line: str, layouts: Sequence[Layout]) -> ServiceError:
    return invalid(
        f"{name}, row 1: No row names the columns {examples(layouts)}. The file starts with {shorten(first_line)}."
    )


def examples(layouts: Sequence[Layout]) -> str:
    return "; or ".join(layout.example for layout in sorted(layouts, key=lambda layout: layout is not ENTRIES))


def _is_of_threads(roles: set[str | None]) -> bool:
    """An FAQ sheet may name an author or a date too, but seldom both."""
    telling = roles & {"thread_id", "answer_id", "votes", "accepted", "asker"}
    signed = roles & {"author", "author_name"} and roles & {"body", "score", "date", "answer_date", "thread_date"}
    return "question" in roles and bool(telling or signed)


ENTRIES = Layout(
    _ENTRY_NAMES,
    lambda roles: roles & {"question", "phrasings"} and roles & {"answer", "answer_en", "answer_zh"},
    "'question' and 'answer' (or 问题 and 答案)",
)
THREADS = Layout(_THREAD_NAMES, _is_of_threads, "'thread_id' and 'question'")
PAIRS = Layout(_PAIR_NAMES, lambda roles: roles >= {"a", "b", "duplicate"}, "'a', 'b' and 'duplicate'")
LABELLED = Layout(_ENTRY_NAMES, lambda roles: roles >= {"question", "id"}, "'question' and 'id'")
CONTENT = THREADS, ENTRIES, PAIRS  # A header is of the first that it fits.
