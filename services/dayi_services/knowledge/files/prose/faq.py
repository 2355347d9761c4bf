"""Decides whether a document is an FAQ, and if so makes its entries."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from dayi_runtime import limits
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files.documents.blocks import Document
from dayi_services.knowledge.files.documents.cutting import size
from dayi_services.knowledge.files.documents.readers import TEXT_FORMATS
from dayi_services.knowledge.files.found import Found, at, note_each
from dayi_services.knowledge.files.ids import give_ids
from dayi_services.knowledge.files.prose import labels, questions
from dayi_services.knowledge.files.prose.furniture import without_furniture
from dayi_services.knowledge.files.prose.lines import BODY, Line, joined, of_blocks
from dayi_services.knowledge.files.prose.pairing import Pair, pair_up
from dayi_services.knowledge.files.wording import is_like_question, is_question
from dayi_services.knowledge.records import Item, Record

_FAQ = re.compile(
    r"(?<![a-z])(?:faqs?|q ?& ?as?|qna)(?![a-z])|(?:frequently.asked|common).questions|questions (?:and|&) answers"
    r"|常[见見][问問][题題]|[问問]答|答疑",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"[.!](?:\s|$)|[。！]")
_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+\.?\s")
_CHARACTERS_A_MARK = 4_000  # An FAQ has far fewer for each question mark.
_LABELS = 2  # by `size`, for the labels that a pair has lost
_LONGEST_PLAIN_ANSWER = 400  # by `size`. Under a question, more than this is a chapter unless the file says otherwise.


def read(name: str, id: str, text: str, document: Document, notes: list[str]) -> list[Found[Item]]:
    """Empty for any other document."""
    titles = [PurePath(name).stem, document.title, *(block.text for block in document.blocks[:2])]
    is_named = any(_FAQ.search(title) for title in titles if len(title) < 100)
    if not _asks_enough([block.text for block in document.blocks], is_named):
        return []
    pairs, rest = _pairs(without_furniture(_lines(name, text, document)), is_named)
    if not pairs:
        if is_named:
            notes.append(f"{name}: It is not plainly laid out as questions and answers, and was read as a document.")
        return []
    answered = [pair for pair in pairs if pair.answer]
    note_each(
        notes, name, "Questions with no answer in text were skipped", [p.questions[0] for p in pairs if not p.answer]
    )
    shared = [pair.questions[0] for pair in answered if len(pair.questions) > 1]
    note_each(notes, name, "Questions that stand together above one answer became one entry", shared)
    found: list[Found[Item]] = [Found(record, name, may_repeat=True) for record in _records(name, answered)]
    return found + _rest(name, DocumentRecord(id, "", document.title[:200], document.url), rest, notes)


def _asks_enough(texts: Sequence[str], is_named: bool) -> bool:
    """A quick test, which spares a long manual the second reading."""
    if any(labels.QUESTION.match(text) or labels.ANSWER.match(text) for text in texts):
        return True
    if is_named:
        return any(map(is_like_question, texts))
    marks = sum(text.count("?") + text.count("？") for text in texts)
    return marks * _CHARACTERS_A_MARK > sum(map(len, texts))


def _lines(name: str, text: str, document: Document) -> list[Line]:
    if TEXT_FORMATS.get(PurePath(name).suffix.lower()) != "markdown":
        return list(of_blocks(document.blocks))
    from dayi_services.knowledge.files.prose import markdown_lines

    return [line for line in markdown_lines.read(name, text) if line.markdown.strip()]


def _pairs(lines: Sequence[Line], is_named: bool) -> tuple[list[Pair], list[Line]]:
    """By the first way of finding questions under which the pairs make up most of the document."""
    total = sum(size(line.markdown) for line in lines)
    set_apart = questions.set_apart(lines, is_named)
    labelled = questions.labelled(lines)
    has_headings = sum(line.level < BODY and is_question(line.text) for line in lines) > 1
    ways = [
        (labelled if len(labelled) >= len(set_apart) / 2 else set(), 2, True),
        (set_apart, 2 if is_named else 3, is_named),
        (set() if has_headings else questions.unmarked(lines, is_named), 2 if is_named else 3, is_named),
    ]
    for found, fewest, is_sure in ways:
        pairs, rest = pair_up(lines, found) if len(found) >= fewest else ([], [])
        sizes = [size(answer) + sum(map(size, pair.questions)) + _LABELS for pair in pairs if (answer := pair.answer)]
        covered = sum(each for each in sizes if is_sure or each <= _LONGEST_PLAIN_ANSWER)
        is_most = len(sizes) >= max(fewest, len(pairs) / 2) and covered >= (0.5 if is_sure else 0.7) * total
        if is_most:
            return (pairs, rest) if all(map(_fits_an_entry, pairs)) else ([], [])
    return [], []


def _fits_an_entry(pair: Pair) -> bool:
    if any(_SECTION_NUMBER.match(line.text) and line.text.endswith(("?", "？")) for line in pair.lines):
        return False  # Another question has run into its answer.
    longest = limits.QUESTION_CHARACTERS - limits.LABEL_CHARACTERS - 2  # Its section may go in front.
    return len(pair.answer) <= limits.ANSWER_CHARACTERS and all(0 < len(each) <= longest for each in pair.questions)


def _records(name: str, pairs: Sequence[Pair]) -> list[Record]:
    uses = Counter(labels.key(pair.questions[0]) for pair in pairs)
    records = []
    for pair in pairs:
        question, *phrasings = pair.questions
        if uses[labels.key(question)] > 1 and pair.section:  # "How much is it?" under each product
            question = f"{pair.section[: limits.LABEL_CHARACTERS]}: {question}"
        records.append(Record("", question, pair.answer, phrasings))
    give_ids(records, scope=PurePath(name).stem)  # Two products' FAQs may well ask the same.
    with at(name):
        for record in records:
            record.check()
    return records


def _rest(name: str, record: DocumentRecord, lines: Sequence[Line], notes: list[str]) -> list[Found[Item]]:
    """What is outside the pairs stays a document, if it says anything."""
    if any(line.level == BODY and (not line.text or _SENTENCE.search(line.text)) for line in lines):
        headed = (
            line._replace(markdown=f"## {line.text}", gap="\n\n") if line.level < BODY else line for line in lines
        )
        record.text = joined(headed)
        with at(name):
            record = record.laid_out("markdown")
        if record.passages:
            notes.append(f"{name}: It was read as questions and answers. The text outside them is kept as a document.")
            return [Found(record, name)]
    note_each(notes, name, "Lines outside the questions and answers were left out", [line.text for line in lines])
    return []
