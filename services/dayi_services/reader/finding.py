"""Answers a question from a bot's documents, reading no more passages than it takes."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from dayi.v1.question_pb2 import Question
from dayi.v1.reader_pb2 import Excerpt, Finding, Span
from dayi_models.faq.calibration import sigmoid
from dayi_models.reading.reader import Answer, Reader
from dayi_models.text.analysis import Text
from dayi_models.text.codes import codes, without_other_codes
from dayi_models.text.normalize import is_latin
from dayi_services.reader.excerpts import in_sentence
from dayi_services.reader.relevance import Relevance
from dayi_services.reader.view import ReaderView, Retrieved

_MOST_PASSAGES = 4
_LEAST_SCORE = 0.2
_FURTHEST_BEHIND = 0.4  # A passage that scores this far under the best one seldom holds the answer.
_SURE = 0.8
_LONG_SHOT = 0.03  # A passage's second and third spans are weighed only when the reader gives them this much.
# Weights for `Reading.signs`, by the passage's language. benchmarks/fit_reading.py prints them.
CURVES = {"en": [1.11, 2.68, -2.21, -1.47, 6.56, 2.07, -4.24], "zh": [0.78, 2.99, -3.69, -5.27, 4.89, 0.13, -1.9]}

# The reader for a passage's text, or None if the question cannot be read against it.
ReaderFor = Callable[[str], Reader | None]


class Reading(NamedTuple):
    retrieved: Retrieved
    answer: Answer  # within the passage's text
    sentence: Excerpt
    signs: list[float]

    @property
    def confidence(self) -> float:
        curve = CURVES["en" if is_latin(self.retrieved.passage.text) else "zh"]
        return sigmoid(np.dot(curve, self.signs))


def find(view: ReaderView, question: Question, reader_for: ReaderFor) -> Finding | None:
    best = max(readings(view, question, reader_for), key=lambda reading: reading.confidence, default=None)
    if best is None:
        return None
    document, passage, _ = best.retrieved
    start, end = passage.in_document(best.answer.start, best.answer.end)
    quote = Span(text=document.text[start:end], start=start, end=end, confidence=best.confidence)
    return Finding(quote=quote, sentence=best.sentence, place=document.place(passage))


def readings(view: ReaderView, question: Question, reader_for: ReaderFor) -> Iterator[Reading]:
    """The surer an answer that has been found, the closer to the best a passage must score to be read too."""
    text = Text(question.text)
    if text.is_empty_talk:
        return
    relevance, asked_codes = Relevance(text, view.index.vectorizer), set(codes(text.folded))
    found = view.retrieve(text, relevance.vector(text.folded), question, _MOST_PASSAGES)
    surest = 0.0
    for retrieved in found:
        hit, behind = retrieved.hit, found[0].hit.score - retrieved.hit.score
        if hit.score < _LEAST_SCORE or behind > _FURTHEST_BEHIND * (1 - surest / _SURE):
            return
        document, passage, _ = retrieved
        reader = reader_for(passage.text)
        if not reader or (asked_codes and not asked_codes <= document.codes):
            continue
        if len(text.words) == 1 and not asked_codes and not Text(passage.heading).content >= text.content:
            continue  # One word asks about a subject, and not about any sentence that has it.
        for answer in _read(reader, question.text, text, retrieved):
            sentence = in_sentence(passage.text, answer.start, answer.end)
            shown, section = sentence.before + sentence.marked + sentence.after, "".join(passage.message.section[-1:])
            closeness = relevance.signs(passage.heading, section, shown) or (hit.meaning, hit.meaning / 2)
            bounded = min(max(answer.confidence, 0.001), 0.999)
            odds = math.log(bounded / (1 - bounded))
            signs = [odds, min(hit.words, 1), hit.meaning, behind, *closeness, 1]
            yield (reading := Reading(retrieved, answer, sentence, signs))
            if (surest := max(surest, reading.confidence)) >= _SURE:
                return


def _read(reader: Reader, typed: str, question: Text, retrieved: Retrieved) -> list[Answer]:
    document, passage, _ = retrieved
    lead = f"{passage.heading}\n"
    allowed = np.r_[np.zeros(len(lead), np.bool_), passage.quotable(question)]
    answers = reader.read(typed, lead + without_other_codes(typed, passage.text), allowed)
    return [
        Answer(*document.visible_part(passage, start - len(lead), end - len(lead)), confidence)
        for rank, (start, end, confidence) in enumerate(answers)
        if rank == 0 or confidence >= _LONG_SHOT
    ]
