"""From a question and its answers' sentences to a summary."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from dayi_models.arrays import Floats
from dayi_models.similarity.space import Space
from dayi_models.summary import signs
from dayi_models.summary.choosing import Limits, choose, in_order, overruled
from dayi_models.summary.sentences import Sentence
from dayi_models.text.analysis import Text

_MOST_WANTED = 100


class Preset(msgspec.Struct, frozen=True):
    weights: Mapping[str, float]  # by the name of a sign; any other counts for nothing
    balance: float
    encoded_words: int = 800  # The encoder reads only the sentences that score best without it.

    def scores(self, table: Floats) -> Floats:
        names = (signs.WORDING + signs.MEANING)[: table.shape[1]]
        scores: Floats = table @ np.array([self.weights.get(name, 0) for name in names], np.float32)
        return scores


PRESETS = {
    # benchmarks/fit_summaries.py writes it.
    "default": msgspec.json.decode(Path(__file__).with_name("default.json").read_bytes(), type=Preset),
    # Chosen by reading. A customer needs the best answer's steps more than every answer's opening.
    "chat": Preset(
        {"rank": 0.8, "relevance": 0.5, "asked": 0.4, "agreed": 0.4, "central": 0.2, "novelty": 0.05}
        | {"first": 0.1, "early": 0.1, "length": 0.4, "long": -0.2, "unprosaic": -0.1, "unfinished": -0.15},
        balance=0.95,
    ),
    "paper": Preset({"relevance": 0.6, "novelty": 0.2, "rank": 0.2}, balance=0.7, encoded_words=20_000),
}


class Scored(NamedTuple):
    sentences: list[Sentence]
    signs: Floats
    likeness: Floats


def summarize(
    question: str, sentences: Sequence[Sentence], ranks: Sequence[float], space: Space, preset: Preset, limits: Limits
) -> list[Sentence]:
    """`ranks` has each answer's, from 0.5 to 1."""
    if not (usable := usable_of(sentences)):
        return []
    scored = score(Text(question), usable, ranks, space, preset, limits.sentences)
    return pick(scored, overruled(scored.sentences, ranks), ranks, preset, limits)


def usable_of(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if sentence.chain]


def score(
    question: Text, sentences: Sequence[Sentence], ranks: Sequence[float], space: Space, preset: Preset, wanted: int
) -> Scored:
    of_wording = signs.of_wording(question, sentences, ranks)
    places = {id(sentence): place for place, sentence in enumerate(sentences)}
    kept: set[int] = set()
    words = 0
    for place in np.argsort(-preset.scores(of_wording), kind="stable").tolist():
        if words > preset.encoded_words and len(kept) >= 2 * min(wanted, _MOST_WANTED):
            break
        new = {places[id(one)] for one in sentences[place].chain} - kept
        kept, words = kept | new, words + sum(len(sentences[number].analysed.words) for number in new)
    shortlist = [sentences[place] for place in sorted(kept)]
    vectors = space.vectors([question.folded, *(sentence.analysed.folded for sentence in shortlist)])
    cosines = space.rescaled(vectors[1:] @ vectors.T)
    of_meaning = signs.of_meaning(cosines[:, 0], cosines[:, 1:], shortlist)
    return Scored(shortlist, np.c_[of_wording[sorted(kept)], of_meaning], cosines[:, 1:])


def pick(scored: Scored, losers: set[int], ranks: Sequence[float], preset: Preset, limits: Limits) -> list[Sentence]:
    kept = [place for place, sentence in enumerate(scored.sentences) if sentence.answer not in losers]
    sentences, likeness = [scored.sentences[place] for place in kept], scored.likeness[np.ix_(kept, kept)]
    return in_order(choose(sentences, preset.scores(scored.signs[kept]), likeness, preset.balance, limits), ranks)


def ranks_of(merits: Sequence[float]) -> list[float]:
    """The paper's scale: 1 for the best and 0.5 for the worst. Equal merits get one rank."""
    order = np.sort(merits)
    middles = (order.searchsorted(merits) + order.searchsorted(merits, "right") - 1) / 2
    return [0.5 + 0.5 * float(middle) / max(1, len(order) - 1) for middle in middles]
