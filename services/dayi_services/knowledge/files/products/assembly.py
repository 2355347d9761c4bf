"""What the readers of other products' files share: making entries and synonyms, and saying what was skipped."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from dayi_runtime import limits
from dayi_services.knowledge.files.found import Found, at, note_each
from dayi_services.knowledge.files.ids import digest, give_ids
from dayi_services.knowledge.files.prose.lines import markdown_of_html
from dayi_services.knowledge.records import FollowUp, Record, SynonymsRecord

_HTML = re.compile(r"<(?:p|div|ul|ol|span|h\d|table)\b.*>", re.IGNORECASE | re.DOTALL)


class Remarks:
    """Gathers the names of the things that each remark is true of."""

    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, remark: str, name: str) -> None:
        self._names.setdefault(remark, {})[name] = None

    def report(self, place: str, notes: list[str]) -> None:
        for remark, names in self._names.items():
            note_each(notes, place, remark, list(names))


def entry(id: str, questions: Iterable[str], answer: str, **fields: Any) -> Record:
    question, *phrasings = distinct(questions) or [""]
    return Record(id, question, answer.replace("\r\n", "\n").strip(), phrasings, **fields)


def distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, texts))))


def follow_up(id: str, text: str) -> FollowUp:
    return FollowUp(id, text.strip()[: limits.LABEL_CHARACTERS])


def finished(found: list[Found[Record]], remarks: Remarks) -> list[Found[Record]]:
    """The entries that can be used, each with an id of its own."""
    kept = []
    for one in found:
        record = one.record
        if _HTML.fullmatch(record.answer):
            record.answer = markdown_of_html(one.place, record.answer)
            remarks.add("Answers in HTML were turned into Markdown", record.question)
        if not record.question:
            remarks.add("Skipped, as they have no question", record.id or record.answer)
        elif not (record.answer or record.refusal):
            remarks.add("Skipped, as they have no answer in text", record.question)
        else:
            kept.append(one)
    uses = Counter(one.record.id for one in kept)
    for record, *_ in kept:
        if record.id and uses[record.id] > 1:
            remarks.add("Ids that several entries share were replaced", record.id)
            record.id = ""
    give_ids([one.record for one in kept])
    for record, place, _ in kept:
        with at(place):
            record.check()
    return kept


def synonyms(place: str, groups: Iterable[Iterable[str]], remarks: Remarks) -> Iterator[Found[SynonymsRecord]]:
    """The place is part of each id, since two files may well have the same group."""
    for words in dict.fromkeys(tuple(distinct(group)) for group in groups):
        if len(words) > limits.LABELS or any(len(word) > limits.LABEL_CHARACTERS for word in words):
            remarks.add(
                f"Groups of synonyms were skipped, as they are over {limits.LABELS} words or too long", words[0]
            )
        elif len(words) > 1:
            yield Found(SynonymsRecord("s" + digest(repr((place, words))), list(words)), place)
