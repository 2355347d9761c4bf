"""Three ways to tell which lines of a document are its questions. Each gives their indexes."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from dayi_services.knowledge.files.documents.cues import STOPS
from dayi_services.knowledge.files.documents.cutting import size
from dayi_services.knowledge.files.prose import labels
from dayi_services.knowledge.files.prose.lines import BODY, STRONG, Line
from dayi_services.knowledge.files.wording import is_like_question, is_question

_LONGEST = 300  # characters, of a question that nothing but its question mark sets apart
_SHORTEST_STATEMENT = 5  # by `size`. "The app will not start" is a customer's words, and "See also" is not.
_STOCK_HEADING = re.compile(
    r"(?:table of )?contents|index|introduction|overview|about|licen[cs]e|legal|credits|see also|references"
    r"|contributing|related.*|more.*|other.*|contact.*|.*faqs?|.*questions"
    r"|目录|简介|前言|概述|参考.*|相关.*|更多.*|其[他它].*|联系.*|.*问题",
    re.IGNORECASE,
)
_PART_OF_ANSWER = re.compile(
    r"(?i:step|note|tip|warning|important|example|option|method)\b|步骤|注意|提示|方法|第.步|.*[:：]$"
)


def labelled(lines: Sequence[Line]) -> set[int]:
    """Lines that start with "Q:", and whatever asks just above an "A:"."""
    found = {index for index, line in enumerate(lines) if labels.QUESTION.match(line.text)}
    is_open = False  # A labelled question is waiting for its answer.
    for index, line in enumerate(lines):
        if labels.ANSWER.match(line.text):
            above = lines[index - 1]
            if index and not is_open and (is_question(above.text) or above.level < BODY or labels.number(above.text)):
                found.add(index - 1)
            is_open = False
        is_open |= index in found
    has_answers = any(labels.ANSWER.match(line.text) for line in lines)
    if not has_answers and sum(is_like_question(labels.bare(lines[index].text)) for index in found) <= len(found) / 2:
        return set()  # "Q1: Sales rose."
    # Labels on only some of the headings that ask are no reason to leave out the others.
    levels = {lines[index].level for index in found} - {BODY}
    return found | {index for index, line in enumerate(lines) if line.level in levels and is_question(line.text)}


def set_apart(lines: Sequence[Line], is_named_faq: bool) -> set[int]:
    """Headings, bold lines and terms, where most of those that are set alike ask something."""
    asks: Callable[[str], bool] = is_like_question if is_named_faq else is_question
    styled = [index for index, line in enumerate(lines) if line.level < BODY and line.text]
    asking = {index for index in styled if asks(labels.bare(lines[index].text))}
    sections = _sections(lines, styled, asking)
    candidates, inside = [], BODY  # the level of the question whose answer this is
    for index in styled:
        line = lines[index]
        if line.level <= inside and index in sections:
            inside = BODY
        elif line.level <= inside and (index in asking or not _PART_OF_ANSWER.match(line.text)):
            candidates.append(index)
            inside = line.level if index in asking else BODY
    found = {index for index in candidates if index in asking}
    counts = Counter(lines[index].level for index in found)
    alike = [index for index in candidates if counts[lines[index].level]]
    if len(found) < (0.4 if is_named_faq else 0.75) * len(alike):
        return set()
    return found | {index for index in alike if _could_be_asked(lines[index], is_named_faq)}


def _sections(lines: Sequence[Line], styled: list[int], asking: set[int]) -> set[int]:
    """The headings over groups of questions. One that asks is such only as the title, or with no answer of its own."""
    has_title = sum(lines[index].level <= lines[0].level for index in styled) == 1
    sections = set()
    above: list[int] = []
    for index in styled:
        above = [each for each in above if lines[each].level < lines[index].level]
        if index in asking:
            sections |= {each for each in above if each not in asking or each == index - 1 or (has_title and not each)}
            if index and lines[index - 1].level == STRONG and index - 1 not in asking:
                sections.add(index - 1)
        elif above and above[-1] == index - 1 and index - 1 not in asking and lines[index].level < STRONG:
            sections.add(index - 1)
        above.append(index)
    return sections


def _could_be_asked(line: Line, is_named_faq: bool) -> bool:
    text = labels.bare(line.text)
    if is_named_faq and line.level < STRONG:
        return not _STOCK_HEADING.fullmatch(text)
    return is_like_question(text) or (size(text) >= _SHORTEST_STATEMENT and not text.startswith(("or ", "and ")))


def unmarked(lines: Sequence[Line], is_named_faq: bool) -> set[int]:
    """Short lines that end in a question mark. Where most are numbered, those are all, with any that fill a gap."""
    found = [
        index
        for index, (line, below) in enumerate(pairwise([*lines, Line("", "")]))
        if len(line.text) <= _LONGEST
        and (line.text.endswith(("?", "？")) or (is_named_faq and _is_numbered_topic(line.text, below.text)))
    ]
    numbered = {index: number for index in found if (number := labels.number(lines[index].text))}
    if len(numbered) <= len(found) / 2:
        # A question in a list within an answer, or after "Ask yourself:", is part of that answer.
        listed = {index for index in found if lines[index].text.startswith("- ")}
        introduced = {index for index in found if index and lines[index - 1].text.endswith((":", "："))} - {
            min(found, default=0)
        }
        return set(found) - introduced - (listed if len(listed) <= len(found) / 2 else set())
    filled = set(numbered)
    for (start, last), (end, following) in pairwise([(-1, 0), *numbered.items(), (len(lines), 1000)]):
        for index in range(start + 1, end - 1):
            in_list = labels.number(lines[index + 1].text) == last + 2 or (
                index - 1 not in filled and index > 0 and labels.number(lines[index - 1].text) == last
            )
            if labels.number(lines[index].text) == last + 1 < following and not in_list:
                filled.add(index)
                last += 1
    return filled


def _is_numbered_topic(text: str, below: str) -> bool:
    """Such as "2. How to register", but not a step such as "2. When it beeps, let go."."""
    is_topic = labels.number(text) and not labels.number(below) and not text.endswith((*STOPS, ";"))
    return bool(is_topic) and "，" not in text and "," not in text and is_like_question(labels.bare(text))
