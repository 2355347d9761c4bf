"""From a question to the stored ones that are likeliest to ask the same."""

from collections.abc import Sequence
from dataclasses import dataclass

from dayi.v1.question_pb2 import Question
from dayi_models.similarity.judge import DUPLICATE, Judge, Pair, overlap
from dayi_models.text.contrasts import Wording
from dayi_services.similarity.shelves import Shelf, Stored

_FETCHED = 40  # beyond those that are asked for
_LEAST_JUDGED = 5
_OVERLAP = 0.3  # Words in common sort near neighbours better than the cosine does alone.
_RERANKED_WORDS = 36  # The encoder's time goes with the length of what it reads.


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
    return _reranked(matches, _RERANKED_WORDS - len(text.words))[:top]


def _reranked(matches: list[Match], words: int) -> list[Match]:
    """The encoder scores the best few again, and always a duplicate that ends up first."""
    while True:
        matches.sort(key=lambda match: (-match.score, -match.pair.cosine, match.stored.id))
        match = next((match for match in matches if match.is_estimate), None)
        if match is None:
            return matches
        words -= len(match.pair.b.words)
        if words < 0 and (match is not matches[0] or match.score < DUPLICATE):
            return matches
        match.pair, match.is_estimate = match.judge.pair(match.pair.a, match.pair.b), False
        [match.score] = match.judge.scores([match.pair])
