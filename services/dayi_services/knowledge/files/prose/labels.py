"""The labels and numbers that FAQs put in front of questions and answers."""

import re

from dayi_models.text.normalize import exact_key, fold

_COUNT = r"(?:\d{1,3}(?:[.-]\d{1,3}){0,2}|[一二三四五六七八九十]{1,3})"
_BULLET = r"(?:[-*+•·●■◆▶►] ?)?"
_NUMBER = rf"(?:[(（]?{_COUNT}(?:[)）、．]|[.:：](?!\d))|\d{{1,2}}(?:\.\d{{1,2}})+(?= [A-Z\u4e00-\u9fff]))\s*"


def _label(words: str) -> str:
    word = f"(?i:{words})"
    return rf"(?:{word} ?#?{_COUNT}(?:\s?[:：.．、)）]|\s)|{word}\s?[:：]|[【\[]{word}{_COUNT}?[】\]][:：]?)"


_ANSWER = _label("a|ans|answer|答|答案|回答|解答|答复")
QUESTION = re.compile(rf"{_BULLET}(?:{_NUMBER})?(?:{_label('q|question|问|問|问题|問題|提问')}|Q[.)、．])\s*")
ANSWER = re.compile(rf"{_BULLET}{_ANSWER}\s*")
FIRST_ANSWER = re.compile(rf"{_BULLET}(?:{_ANSWER}|A[.)、．])\s*")  # "A." elsewhere starts a list.
ANSWER_IN_LINE = re.compile(rf"(?:(?<=[?？])\s*|; )(?={_ANSWER})")
NUMBER = re.compile(rf"{_BULLET}(?:{_NUMBER})?")


def bare(question: str) -> str:
    match = QUESTION.match(question) or NUMBER.match(question)
    return " ".join(question[match.end() if match else 0 :].split())


def key(question: str) -> str:
    return exact_key(fold(bare(question)))


def number(line: str) -> int | None:
    match = re.match(r"[(（]?(\d{1,3})(?:[)）、．]|\.(?!\d))", line)
    return int(match[1]) if match else None
