"""BM25 and encoder vectors over passages, fused into one ranking."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats, Hashes, Mask
from dayi_models.faq.content import digest
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.retrieval.terms import search_terms
from dayi_models.text.analysis import Text
from dayi_models.text.bm25 import Bm25
from dayi_models.text.normalize import fold, has_han
from dayi_models.text.sentences import sentences

# One vector cannot stand for a long passage, so each run of sentences of about this many characters gets its own.
_ENCODED_CHARACTERS = 250
_ENCODED_CHINESE = 80
_MEANING = 0.8  # the weight of the cosine, beside BM25's share
_NO_VECTORS = np.zeros((0, 0), np.float32)


class Indexed(NamedTuple):
    terms: Hashes
    vectors: Floats  # (runs of sentences, d), with no rows until an encoder has read it


class Hit(NamedTuple):
    place: int
    words: float  # BM25, as a share of a full match
    meaning: float  # the cosine, from 0 for unrelated texts to 1

    @property
    def score(self) -> float:
        return self.words + _MEANING * self.meaning


def key(heading: str, text: str) -> str:
    return digest([heading, text])


def index_passage(heading: str, text: str, vectorizer: Vectorizer) -> Indexed:
    vectors = [vectorizer.vector(Text(f"{heading}: {run}")) for run in _runs(text)] if vectorizer.name else []
    read = [vector for vector in vectors if vector is not None]
    return Indexed(search_terms(fold(f"{heading}\n{text}")), np.array(read) if read else _NO_VECTORS)


class PassageIndex:
    def __init__(self, keys: Sequence[str], known: Mapping[str, Indexed], vectorizer: Vectorizer) -> None:
        self.vectorizer = vectorizer
        passages = [known[key] for key in keys]
        self._bm25 = Bm25([terms for terms, _ in passages])
        counts = np.array([len(vectors) for _, vectors in passages], np.int64)
        starts = counts.cumsum() - counts
        self._encoded, self._starts = counts > 0, starts[counts > 0]
        self._vectors = np.concatenate([vectors for _, vectors in passages if len(vectors)] or [_NO_VECTORS])
        # Views of the one matrix, so that the vectors are held once.
        self.known = {
            key: Indexed(terms, self._vectors[start : start + len(vectors)])
            for key, (terms, vectors), start in zip(keys, passages, starts.tolist(), strict=True)
        }

    def search(self, question: Text, vector: Floats | None, most: int, allowed: Mask | None = None) -> list[Hit]:
        words = self._bm25.scores(search_terms(question.folded))
        meaning = np.minimum(words, 0.7)  # a guess, for passages that have no vectors
        if len(self._vectors) and vector is not None:
            meaning[self._encoded] = self.vectorizer.rescaled(np.maximum.reduceat(self._vectors @ vector, self._starts))
        places = np.arange(len(words)) if allowed is None else np.flatnonzero(allowed)
        best = places[np.argsort(-(words + _MEANING * meaning)[places], kind="stable")[:most]]
        return [Hit(int(place), float(words[place]), float(meaning[place])) for place in best]


def _runs(text: str) -> list[str]:
    size = _ENCODED_CHINESE if has_han(text) else _ENCODED_CHARACTERS
    bounds: list[tuple[int, int]] = []
    for start, end in sentences(text):
        bounds.append((bounds.pop()[0] if bounds and end - bounds[-1][0] <= size else start, end))
    return [text[start:end] for start, end in bounds]
