"""What a sentence's score is made from."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.summary import cues
from dayi_models.summary.sentences import Sentence
from dayi_models.text.analysis import STEM, Text

# The paper has `rank`, `relevance` and `novelty`.
WORDING = ("rank", "asked", "agreed", "first", "early", "length", "long", "personal", "unprosaic", "unfinished")
MEANING = ("relevance", "novelty", "central")

_NOVEL_UNDER = 0.92
_PROSE = re.compile(r"[^\W\d_]|[\s,.'’，。、]")
_ENDED = re.compile(r"[.!。！…][\W_]*$")
_LINK = re.compile(r"https?://\S+")


def of_wording(question: Text, sentences: Sequence[Sentence], ranks: Sequence[float]) -> Floats:
    """`ranks` has each answer's, from 0.5 to 1."""
    grams = [_grams(sentence.analysed) for sentence in sentences]
    # An answer has one say on each word, which counts for more the sooner it comes.
    said: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for sentence, own in zip(sentences, grams, strict=True):
        for gram in own:
            said[sentence.answer].setdefault(gram, 1 / math.sqrt(1 + sentence.position))
    total: Counter[str] = Counter()
    for says in said.values():
        total.update(says)

    def signs(sentence: Sentence, own: set[str]) -> list[float]:
        text, says = sentence.analysed, said[sentence.answer]
        words = len(text.words) / (1.6 if text.is_chinese else 1)
        agreed = sum(total[gram] - says[gram] for gram in own) / max(1, len(said) - 1) / math.sqrt(len(own) + 10)
        return [
            ranks[sentence.answer],
            len(text.content & question.content) / (len(question.content) or 1),
            agreed,
            sentence.position == 0,
            1 / math.sqrt(1 + sentence.position),
            min(words, 30) / 30,
            min(max(words - 40, 0), 60) / 30,
            bool(cues.PERSONAL.search(sentence.text)),
            1 - len(_PROSE.findall(_LINK.sub(lambda link: "/" * len(link[0]), sentence.text))) / len(sentence.text),
            not sentence.is_block and not _ENDED.search(sentence.text),
        ]

    return np.array(list(map(signs, sentences, grams, strict=True)), np.float32)


def of_meaning(relevance: Floats, likeness: Floats, sentences: Sequence[Sentence]) -> Floats:
    """From the sentences' cosines with the question, and with each other."""
    others = likeness - 2 * np.eye(len(likeness), dtype=np.float32)
    novelty = (others.max(1) < _NOVEL_UNDER) | (relevance > relevance[others.argmax(1)])
    answers = np.array([sentence.answer for sentence in sentences])
    # How near it comes, on average, to what each other answer says.
    nearest = sum(likeness[:, answers == answer].max(1) * (answers != answer) for answer in set(answers))
    return np.array([relevance, novelty, nearest / max(1, len(set(answers)) - 1)], np.float32).T


def _grams(text: Text) -> set[str]:
    return text.content | {f"{a[:STEM]} {b[:STEM]}" for a, b in pairwise(text.words)}
