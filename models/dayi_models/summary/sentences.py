"""Cuts an answer into what a summary may take whole: a sentence, or a list or code block with its introduction."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dayi_models.summary import cues
from dayi_models.text.analysis import Text
from dayi_models.text.normalize import fold_in_place
from dayi_models.text.sentences import sentences

_MARK = r"(?:[-*+•] |[•·①-⑳]|[(（]?\d{1,2}(?:[.．](?!\d)|[)）、]|//)|[(（]?[一二三四五六七八九十][、，)）]|[a-h]\) )"
_BLOCK = re.compile(
    r"(?P<code>^ {0,3}```(?s:.*?)(?:\n {0,3}```.*|\Z))"
    rf"|(?P<list>^ {{0,3}}{_MARK}.*(?:\n{{1,2}}(?: {{0,3}}{_MARK}| {{2}}|\t).*)*)"
    r"|(?P<indented>^(?: {4}|\t).*(?:\n{1,2}(?: {4}|\t).*)*)"
    r"|(?P<table>^\|.*(?:\n\|.*)*)|(?P<quote>^>.*(?:\n>.*)*)|(?P<heading>^#{1,6} .*)",
    re.MULTILINE,
)
_IS_ITEM = re.compile(rf"\s*{_MARK}").match
_FIRST_ITEM = re.compile(r"\s*(?:[-*+•·①]|[(（]?[01一a][.．)）、，/])").match
_WRAPPED = re.compile(r"(?<=[a-z,])\r?\n(?=[a-z])|(?<=[，、])\r?\n(?=.)")
_ENDS_OPEN = re.compile(r"(?:[:：,，、;；]|\be\.g\.|\bi\.e\.)$")
_ASKS = re.compile(r"[?？]\W*$")
_BRACKETS = ("()", "（）", "“”", "「」", "《》")
_LONGEST = 900  # bytes of UTF-8, in which Chinese takes about the room that the same in English would
_LONGEST_SENTENCE = 600
_LEAST_ALONE = 8  # words that an introduction needs to make sense without its code


@dataclass
class Sentence:
    answer: int
    start: int  # within its answer's text
    end: int
    text: str  # as it is shown
    is_block: bool = False
    is_whole: bool = True  # False for part of a list, a heading, or an introduction to what is not there
    before: Sentence | None = None
    position: int = 0

    @cached_property
    def analysed(self) -> Text:
        return Text(self.text)

    @cached_property
    def is_chatter(self) -> bool:
        return not self.analysed.content or bool(cues.CHATTER.search(self._lead))

    @cached_property
    def chain(self) -> list[Sentence]:
        """The sentence after those that it cannot be read without. Empty when it cannot be used."""
        if self.is_block:  # Its introduction may point ahead.
            is_unfit = cues.LOOKING_BACK.search(self.text.partition("```")[0]) or len(self.text.encode()) > _LONGEST
        else:
            points = cues.POINTING.search(self._lead) or cues.STARTING.search(self._lead)
            is_unfit = points or _ASKS.search(self.text) or len(self.text.encode()) > _LONGEST_SENTENCE
        if is_unfit or not self.is_whole or self.is_chatter:
            return []
        if not cues.CONTINUING.match(self._lead):
            return [self]
        if self.before is None:  # At the start, "it" is what the question is about.
            return [self] if re.match(r"(?i)it\b|they\b|它", self._lead) else []
        return [*self.before.chain, self] if 0 < len(self.before.chain) < 3 else []

    @cached_property
    def _lead(self) -> str:
        return fold_in_place(self.text.partition("\n")[0])


def split(answer: int, text: str) -> list[Sentence]:
    found: list[Sentence] = []
    for kind, start, end in _stretches(text):
        if kind in ("", "quote"):
            # A quotation that nothing introduces may be what the answer goes on to deny.
            is_meant = not kind or bool(found and found[-1].text.endswith((":", "：")))
            found += _prose(answer, text, start, end, is_meant)
        else:
            _add_block(found, Sentence(answer, start, end, text[start:end].rstrip(), is_block=True), kind, text)
    return _linked(found)


def given(answer: int, texts: Sequence[str]) -> list[Sentence]:
    """Sentences that the caller has cut, which are taken as they are. Offsets count in them joined by line breaks."""
    found, start = [], 0
    for text in texts:
        is_whole = not _IS_ITEM(text) and (not _ENDS_OPEN.search(text.strip()) or _stands_alone(text))
        found.append(Sentence(answer, start, start + len(text), text, is_whole=is_whole and _is_closed(text)))
        start += len(text) + 1
    return _linked(found)


def _stretches(text: str) -> Iterator[tuple[str, int, int]]:
    start = 0
    for block in _BLOCK.finditer(text):
        yield "", start, block.start()
        yield block.lastgroup or "", *block.span()
        start = block.end()
    yield "", start, len(text)


def _prose(answer: int, text: str, first: int, last: int, is_meant: bool) -> Iterator[Sentence]:
    # Each change keeps the length, and so the offsets.
    plain = re.sub(r"(?m)^>", " ", text[first:last])
    plain = _WRAPPED.sub(lambda match: " " * len(match[0]), plain)
    spans = sentences(plain)[::-1]
    while spans:
        start, end = spans.pop()
        while opening := cues.OPENING.match(plain, start, end - 1):
            start = opening.end()
        for _ in range(3):
            sentence = plain[start:end]
            is_verdict = len(sentence) < 8 and (cues.YES.match(sentence) or cues.NO.match(sentence))
            if spans and (is_verdict or not _is_closed(sentence)):
                end = spans.pop()[1]
        shown = " ".join(plain[start:end].split())
        is_whole = is_meant and _is_closed(shown) and not _ENDS_OPEN.search(shown)
        # A short line with no full stop, before more text, is a heading.
        is_heading = bool(spans) and shown[-1:].isalnum() and len(shown.encode()) < 45
        yield Sentence(answer, first + start, first + end, shown, is_whole=is_whole and not is_heading)


def _add_block(found: list[Sentence], block: Sentence, kind: str, text: str) -> None:
    lead = found[-1] if found and not found[-1].is_block and found[-1].text.endswith((":", "：")) else None
    is_list = kind == "list" and bool(_FIRST_ITEM(block.text)) and "\n" in block.text
    block.is_whole = is_list or kind in ("code", "indented", "table")
    if lead and block.is_whole and len(f"{lead.text}{block.text}".encode()) < _LONGEST:
        lead.text, lead.end, lead.is_block, lead.is_whole = f"{lead.text}\n{block.text}", block.end, True, True
    elif lead and kind in ("code", "indented") and _stands_alone(lead.text):
        lead.text, lead.end, lead.is_whole = lead.text[:-1], lead.end - 1, True
    else:
        # With no introduction, only a list that opens its answer is clear, or code that is all of it.
        block.is_whole &= (is_list and not found) or block.text == text.strip()
        found.append(block)


def _stands_alone(introduction: str) -> bool:
    return introduction.rstrip().endswith((":", "：")) and len(Text(introduction).words) >= _LEAST_ALONE


def _is_closed(text: str) -> bool:
    plain = text.replace(":(", "")
    return all(plain.count(opening) <= plain.count(closing) for opening, closing in map(tuple, _BRACKETS))


def _linked(found: list[Sentence]) -> list[Sentence]:
    """Greetings before the first real sentence do not count as its context."""
    while len(found) > 1 and found[0].is_chatter:
        del found[0]
    for position, sentence in enumerate(found):
        sentence.position, sentence.before = position, found[position - 1] if position else None
    return found
