"""Summarises answers, given how far each author is trusted."""

import math
from collections.abc import Mapping, Sequence

from dayi.v1.summarizer_pb2 import GivenAnswer, SummarizeResponse, SummarySentence
from dayi_models.similarity.space import Space
from dayi_models.summary import sentences
from dayi_models.summary.choosing import Limits, joined
from dayi_models.summary.summarizer import Preset, ranks_of, summarize
from dayi_runtime.masking import masked

_ACCEPTED = 2.0  # as much as six votes, or seven times the votes
# Only the best answers are read, since a summary has room for few.
_MOST_ANSWERS = 40
_MOST_CHARACTERS = 20_000  # of each


def summarize_answers(
    question: str,
    answers: Sequence[GivenAnswer],
    trust: Mapping[str, float],
    space: Space,
    preset: Preset,
    limits: Limits,
) -> SummarizeResponse:
    merits = [_merit(answer, trust.get(answer.author, 0.5)) for answer in answers]
    with_text = (number for number, answer in enumerate(answers) if answer.text or answer.sentences)
    best = sorted(
        sorted(with_text, key=lambda number: -merits[number])[: max(_MOST_ANSWERS, min(limits.sentences, 200))]
    )
    cut = [sentence for place, number in enumerate(best) for sentence in _cut(place, answers[number])]
    chosen = summarize(question, cut, ranks_of([merits[number] for number in best]), space, preset, limits)
    shown = [SummarySentence(text=one.text, answer=best[one.answer], start=one.start, end=one.end) for one in chosen]
    return SummarizeResponse(text=joined(chosen), sentences=shown)


def _merit(answer: GivenAnswer, trust: float) -> float:
    votes, odds = math.copysign(math.log1p(abs(answer.votes)), answer.votes), (trust + 1e-6) / (1 - trust + 1e-6)
    return votes + _ACCEPTED * answer.accepted + math.log(odds)


def _cut(place: int, answer: GivenAnswer) -> list[sentences.Sentence]:
    if answer.sentences:
        found = sentences.given(place, list(map(masked, answer.sentences)))
    else:
        found = sentences.split(place, masked(answer.text[: _MOST_CHARACTERS + 1_000]))
    return [sentence for sentence in found if sentence.end < _MOST_CHARACTERS]
