"""Gives each question the lines that answer it."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from dayi_models.text.normalize import HAN
from dayi_services.knowledge.files.prose import labels
from dayi_services.knowledge.files.prose.lines import BODY, STRONG, Line, joined
from dayi_services.knowledge.files.wording import is_question

_COPYRIGHT = re.compile(r"(?:copyright\s*)?(?:©|\(c\) ?\d{4})|copyright \d{4}|版权所有", re.IGNORECASE)
_ONLY_NUMBER = re.compile(r"(?:\d{1,3}[.)、])+")
_STOPS = (".", "。", "!", "！")
_TITLE = re.compile(
    rf"[A-Z][A-Za-z]+(?: [A-Za-z&]+){{0,3}}|(?:[一二三四五六七八九十]+、)?[{HAN}]{{2,8}}|【[^】]{{2,12}}】"
)
_STARS = re.compile(r"\*\*|__")


@dataclass
class Pair:
    questions: list[str]
    section: str  # the heading that it is under
    first: Line
    lines: list[Line] = field(default_factory=list)

    @property
    def answer(self) -> str:
        lines = list(self.lines)
        for index, line in enumerate(lines):
            if label := labels.answer_label(line.text, "" if index else self.first.text):
                if not any(each.text.startswith(("B.", "B)", "B、", "B:", "B：")) for each in lines):
                    lines[index] = line._replace(markdown=_without_label(line.markdown, label))
                break
        text = textwrap.dedent(joined(lines))
        if all(row.startswith(">") for row in text.splitlines() if row):
            text = re.sub(r"(?m)^> ?", "", text)
        return text.strip()


def _without_label(markdown: str, label: str) -> str:
    """Keeps the indent, and the stars of a bold line that goes on after the label."""
    spelt = r"[\s*_]*?".join(map(re.escape, label.replace(" ", "")))
    match = re.match(rf"([ \t>]*)(?:[-*+] +)?[*_]*+{spelt}(?:\*\*|__)?\s*", markdown)
    if not match:
        return markdown
    rest = markdown[match.end() :]
    return rest and match[1] + "**" * (len(_STARS.findall(match[0])) % 2) + rest


def pair_up(lines: Sequence[Line], questions: set[int]) -> tuple[list[Pair], list[Line]]:
    """The pairs, some of which may lack an answer, and the lines outside them."""
    pairs: list[Pair] = []
    rest: list[Line] = []
    pair: Pair | None = None
    section = ""
    for index, line in enumerate(lines):
        if index in questions:
            if pair and not pair.lines and _share_an_answer(pair.first, line):
                pair.questions.append(labels.bare(line.text))
            else:
                pairs.append(pair := Pair([labels.bare(line.text)], section, line))
        elif index + 1 in questions and _ONLY_NUMBER.fullmatch(line.text):
            continue  # It belongs to the question.
        elif pair and not pair.lines and _finishes_question(pair, lines[index : index + 2]):
            pair.questions[-1] = f"{pair.questions[-1]} {line.text}".strip()
        elif pair and not _ends(pair, line, before_question=index + 1 in questions):
            pair.lines.append(line)
        else:
            pair, section = None, labels.bare(line.text) if line.level < BODY else section
            rest.append(line)
    return pairs, rest


def _share_an_answer(first: Line, second: Line) -> bool:
    """Otherwise the first has lost its answer, which may have been a picture."""
    label, other = (labels.QUESTION.match(line.text) for line in (first, second))
    if label and other:
        return label[0] == other[0] and first.level >= STRONG
    return bool(first.box) and first.box == second.box


def _finishes_question(pair: Pair, following: Sequence[Line]) -> bool:
    """The label stood alone on its line, or the question was wrapped."""
    if labels.ANSWER.match(following[0].text) or not following[0].text:
        return False
    before_answer = len(following) > 1 and labels.ANSWER.match(following[1].text)
    goes_on = is_question(following[0].text) or not pair.questions[-1].endswith(("?", "？"))
    return not pair.questions[-1] or bool(before_answer and goes_on)


def _ends(pair: Pair, line: Line, before_question: bool) -> bool:
    if labels.ANSWER.match(line.text):
        return False
    left_box = pair.first.box and pair.lines and pair.lines[0].box == pair.first.box != line.box
    is_heading = line.level < STRONG and line.level <= pair.first.level
    is_bare_heading = bool(pair.lines) and before_question and _is_like_section(line, pair.lines[-1])
    return bool(left_box or is_heading or is_bare_heading or _COPYRIGHT.match(line.text))


def _is_like_section(line: Line, above: Line) -> bool:
    """In plain text, a few words alone between the end of an answer and the next question."""
    if line.level == BODY:
        return line.gap == "\n\n" and above.text.endswith(_STOPS) and bool(_TITLE.fullmatch(line.text))
    return line.level <= STRONG and not line.text.endswith(_STOPS) and not above.text.endswith((":", "："))
