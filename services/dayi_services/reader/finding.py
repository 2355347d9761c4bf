"""Answers a question from a bot's documents, reading no more passages than it takes."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from dayi.v1.question_pb2 import Question
from dayi.v1.reader_pb2 import Finding, Span
from dayi_models.reading.reader import Answer, Reader
from dayi_models.text.analysis import Text
from dayi_models.text.codes import about_other_codes, codes
from dayi_services.reader.excerpts import in_sentence
from dayi_services.reader.view import ReaderView, Retrieved

MOST_PASSAGES = 4
_LEAST_SCORE = 0.2
_FURTHEST_BEHIND = 0.4  # A passage that scores this far under the best one seldom holds the answer.
_BEST_CASE = 0.97  # the most that a reading can be expected to give
# Weights for `Reading.signs`. benchmarks/fit_reading.py prints them.
CURVE = np.array([1.0, 2.0, 2.0, -4.0, -2.0])

# The reader for a passage's text, or None if the question cannot be read against it.
Readers = Callable[[str], Reader | None]


class Reading(NamedTuple):
    retrieved: Retrieved
    answer: Answer  # within the passage's text
    behind: float  # the best passage's score, less this one's

    @property
    def signs(self) -> list[float]:
        hit = self.retrieved.hit
        return [logit(np.clip(self.answer.confidence, 1e-3, 1 - 1e-3)), min(hit.words, 1), hit.meaning, self.behind, 1]

    @property
    def confidence(self) -> float:
        return float(expit(CURVE @ self.signs))


def find(view: ReaderView, question: Question, readers: Readers) -> Finding | None:
    best: Reading | None = None
    for hoped in worth_reading(view, question):
        if best and best.confidence >= hoped.confidence - 0.1:
            break
        if (reading := read(question.text, hoped, readers)) and (not best or reading.confidence > best.confidence):
            best = reading
    if best is None:
        return None
    (document, passage, _), (start, end, _) = best.retrieved, best.answer
    first, last = passage.in_document(start, end)
    return Finding(
        quote=Span(text=document.text[first:last], start=first, end=last, confidence=best.confidence),
        sentence=in_sentence(passage.text, start, end),
        place=document.place(passage),
    )


def worth_reading(view: ReaderView, question: Question) -> Iterator[Reading]:
    """The likeliest passages, each with the best answer that could be hoped of it."""
    text = Text(question.text)
    found: Sequence[Retrieved] = [] if text.is_empty_talk else view.retrieve(text, question.tags, MOST_PASSAGES)
    asked = set(codes(text.folded))
    for retrieved in found:
        behind = found[0].hit.score - retrieved.hit.score
        knows_codes = not asked or asked <= retrieved.document.codes
        if retrieved.hit.score >= _LEAST_SCORE and behind <= _FURTHEST_BEHIND and knows_codes:
            yield Reading(retrieved, Answer(0, 0, _BEST_CASE), behind)


def read(question: str, hoped: Reading, readers: Readers) -> Reading | None:
    passage = hoped.retrieved.passage
    if not (reader := readers(passage.text)):
        return None
    lead = f"{passage.heading}\n"
    text = lead + passage.text
    allowed = np.r_[np.zeros(len(lead), np.bool_), passage.own_characters()] & ~about_other_codes(question, text)
    for start, end, confidence in reader.read(question, text, allowed)[:1]:
        return hoped._replace(answer=Answer(start - len(lead), end - len(lead), confidence))
    return None
