"""From a question to the stored ones that are likeliest to ask the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from dayi.v1.question_pb2 import Question
from dayi_models.similarity.judge import DUPLICATE, Judge, Pair, overlap
from dayi_models.text.contrasts import Wording
from dayi_models.text.sentences import sentences
from dayi_services.similarity.shelves import Shelf, Stored

_FETCHED = 40  # beyond those that are asked for
_LEAST_JUDGED = 5
_LONG_SHOT = 0.25
_OVERLAP = 0.3  # Words in common sort near neighbours better than the cosine does alone.
# The encoder's time goes with the length of what it reads, and a call costs as much as some characters more.
_RERANKED_CHARACTERS, _A_CALL = 210, 30


@dataclass
class Match:
    stored: Stored
    judge: Judge
    pair: Pair
    is_estimate: bool
    score: float = 0


def find_similar(shelves: Sequence[Shelf], question: Question, top: int) -> list[Match]:
    text, matches = Wording(question.text), []
    for shelf in shelves:
        found = [
            Match(stored, shelf.judge, Pair(text, Wording(stored.wording), cosine), is_estimate)
            for stored, cosine, is_estimate in shelf.search(text, question, top + _FETCHED)
        ]
        found.sort(key=lambda match: -match.pair.cosine - _OVERLAP * overlap(text, match.pair.b))
        del found[max(top, _LEAST_JUDGED) :]
        for match, score in zip(found, shelf.judge.scores([match.pair for match in found]), strict=True):
            match.score = score
        matches += found
    _rerank(matches, _RERANKED_CHARACTERS - len(text.folded))
    return sorted(matches, key=_order)[:top]


def match_body(judge: Judge, stored: Stored, question: Wording) -> Match:
    """By the sentence of the body that has the most in common with the question, as if that were its title."""
    body = stored.wording
    nearest = max((Wording(body[start:end]) for start, end in sentences(body)), key=partial(overlap, question))
    pair = judge.pair(question, nearest)
    return Match(stored, judge, pair, False, *judge.scores([pair]))


def _rerank(matches: list[Match], characters: int) -> None:
    """The encoder scores again as many as fit, and the best if it has a chance. The rest cannot outrank those."""
    estimates = sorted((match for match in matches if match.is_estimate), key=_order)
    for number, match in enumerate(estimates):
        characters -= _A_CALL + len(match.pair.b.folded)
        if characters < 0 and (number or match.score < _LONG_SHOT):
            break
        match.pair, match.is_estimate = match.judge.pair(match.pair.a, match.pair.b), False
        [match.score] = match.judge.scores([match.pair])
    ceiling = max([DUPLICATE, *(match.score for match in matches if not match.is_estimate)])
    for match in estimates:
        match.score = min(match.score, 0.99 * ceiling) if match.is_estimate else match.score


def _order(match: Match) -> tuple[float, float, str]:
    return -match.score, -match.pair.cosine, match.stored.id
