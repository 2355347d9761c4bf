"""The labels and numbers that FAQs put in front of questions and answers."""

import re

from dayi_models.text.normalize import exact_key, fold

_COUNT = r"(?:\d{1,3}(?:[.-]\d{1,3}){0,2}|[一二三四五六七八九十]{1,3})"
_BULLET = r"(?:[-*+•·●■◆▶►] ?)?"
_NUMBER = rf"(?:[(（]?{_COUNT}(?:[)）、．]|[.:：](?!\d))|\d{{1,2}}(?:\.\d{{1,2}})+(?= [A-Z\u4e00-\u9fff]))\s*"


def _label(words: str) -> str:
    word = f"(?i:{words})"
    return rf"(?:{word} ?#?{_COUNT}(?:\s?[:：.．、)）]|$)|{word}\s?[:：]|[【\[]{word}{_COUNT}?[】\]][:：]?)"


_ANSWER = _label("a|ans|answer|答|答案|回答|解答|答复")
_QUESTION = _label("q|question|问|問|问题|問題|提问")
# With no punctuation, "Q1" may be a quarter and "A4" a size of paper.
_UNPUNCTUATED = rf"(?:Question |问题){_COUNT}\s|Q\d{{1,3}}+(?![A-Za-z])(?=.*[?？])"
QUESTION = re.compile(rf"{_BULLET}(?:{_NUMBER})?(?:{_QUESTION}|Q[.)、．]|{_UNPUNCTUATED})\s*")
ANSWER = re.compile(rf"{_BULLET}({_ANSWER})\s*")
ANSWER_IN_LINE = re.compile(rf"(?:(?<=[?？])\s*|; )(?={_ANSWER})")
NUMBER = re.compile(rf"{_BULLET}(?:{_NUMBER})?")


def answer_label(line: str, question: str) -> str:
    """Of an answer's first line. "A." and "A4" are labels only under "Q." and "Q4"."""
    if match := ANSWER.match(line):
        return match[1]
    asked = re.match(r"Q(\d+|[.)、．])", question)
    return f"A{asked[1]}" if asked and re.match(rf"A{re.escape(asked[1])}(?!\d)", line) else ""


def bare(question: str) -> str:
    match = QUESTION.match(question) or NUMBER.match(question)
    return " ".join(question[match.end() if match else 0 :].split())


def key(question: str) -> str:
    return exact_key(fold(bare(question)))


def number(line: str) -> int | None:
    match = re.match(r"[(（]?(\d{1,3})(?:[)）、．]|\.(?!\d))", line)
    return int(match[1]) if match else None
