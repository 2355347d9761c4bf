"""Picks scored sentences by maximal marginal relevance, and puts them in order."""

from collections.abc import Sequence
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.summary import cues
from dayi_models.summary.sentences import Sentence
from dayi_models.text.contrasts import Wording, contrast
from dayi_models.text.normalize import has_han

_REPEATS = 0.9  # a cosine
_SAME_MATTER = 0.5  # a share of words


class Limits(NamedTuple):
    sentences: int
    characters: int
    # How far under the best a sentence may score. Without it, a summary is filled up with whatever is left.
    margin: float = np.inf


def choose(
    sentences: Sequence[Sentence], scores: Floats, likeness: Floats, balance: float, limits: Limits
) -> list[Sentence]:
    """`balance` is MMR's λ. A sentence comes with those that it cannot be read without."""
    places = {id(sentence): place for place, sentence in enumerate(sentences)}
    chains = [[places.get(id(one)) for one in sentence.chain or [sentence]] for sentence in sentences]
    options = [[place for place in chain if place is not None] for chain in chains if None not in chain]
    chosen: list[int] = []
    while True:
        repeats = likeness[:, chosen].max(1, initial=0)
        gains = balance * scores - (1 - balance) * repeats
        additions = [new for option in options if (new := [place for place in option if place not in chosen])]
        for new in sorted(additions, key=lambda new: -gains[new].mean()):
            is_worth_it = not chosen or (scores[new].mean() >= scores[chosen].max() - limits.margin)
            if is_worth_it and repeats[new].max() < _REPEATS and _fits([sentences[n] for n in chosen + new], limits):
                chosen += new
                break
        else:
            return [sentences[place] for place in chosen]


def overruled(sentences: Sequence[Sentence], ranks: Sequence[float]) -> set[int]:
    """The answers that say the opposite of a better one."""
    by_rank = sorted(sentences, key=lambda sentence: (-ranks[sentence.answer], sentence.answer))
    losers: set[int] = set()
    for one, other in combinations(by_rank, 2):
        if one.answer != other.answer and losers.isdisjoint([one.answer, other.answer]) and _disagree(one, other):
            losers.add(other.answer)
    return losers


def in_order(chosen: Sequence[Sentence], ranks: Sequence[float]) -> list[Sentence]:
    """The best answer first, and each answer's sentences together, as they came."""
    picked = [sentence.answer for sentence in chosen]
    return sorted(chosen, key=lambda one: (-ranks[one.answer], picked.index(one.answer), one.start))


def joined(sentences: Sequence[Sentence]) -> str:
    """Each answer has a paragraph of its own, so that no two read as one claim."""
    paragraphs = []
    for _, own in groupby(sentences, lambda sentence: sentence.answer):
        text, after_block = "", False
        for sentence in own:
            is_chinese = has_han(text[-2:]) and not text[-1:].isalnum()
            gap = "\n" if after_block or sentence.is_block else "" if is_chinese else " "
            text, after_block = f"{text}{gap}{sentence.text}" if text else sentence.text, sentence.is_block
        paragraphs.append(text)
    return "\n\n".join(paragraphs)


def _fits(sentences: list[Sentence], limits: Limits) -> bool:
    # Two characters are the most that come between two sentences.
    return len(sentences) <= limits.sentences and sum(len(one.text) + 2 for one in sentences) - 2 <= limits.characters


def _disagree(a: Sentence, b: Sentence) -> bool:
    if a.position == b.position == 0 and _verdict(a) * _verdict(b) < 0:
        return True
    shorter, longer = sorted((a.analysed.content, b.analysed.content), key=len)
    if len(shorter & longer) <= _SAME_MATTER * len(shorter | longer) and not (len(shorter) > 2 and shorter <= longer):
        return False
    one, other = Wording(a.text), Wording(b.text)
    return one.is_negative != other.is_negative or contrast(one, other) in ("number", "opposite")


def _verdict(sentence: Sentence) -> int:
    return bool(cues.YES.match(sentence.text)) - bool(cues.NO.match(sentence.text))
