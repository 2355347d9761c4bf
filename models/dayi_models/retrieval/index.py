"""BM25 and encoder vectors, over passages and over the whole articles that they are in."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats, Hashes, Ints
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
_NO_VECTORS = np.zeros((0, 0), np.float32)


class Indexed(NamedTuple):
    terms: Hashes
    vectors: Floats  # (1 + runs of sentences, d), the heading's first. It has no rows until an encoder has read it.


def key(heading: str, text: str) -> str:
    return digest([heading, text])


def index_passages(heading: str, texts: Sequence[str], vectorizer: Vectorizer) -> list[Indexed]:
    """Those under one heading, which is then encoded once."""
    above = vectorizer.vector(Text(heading))

    def index(text: str) -> Indexed:
        runs = vectorizer.vectors([Text(f"{heading}: {run}") for run in _runs(text)]) if vectorizer.name else []
        read = [vector for vector in runs if vector is not None]
        vectors = np.array([read[0] if above is None else above, *read]) if read else _NO_VECTORS
        return Indexed(search_terms(fold(f"{heading}\n{text}")), vectors)

    return list(map(index, texts))


class PassageIndex:
    def __init__(
        self, keys: Sequence[str], articles: Ints, known: Mapping[str, Indexed], vectorizer: Vectorizer
    ) -> None:
        """`articles` numbers each passage's article, in order and from 0."""
        self.vectorizer, self._articles = vectorizer, articles
        passages = [known[key] for key in keys]
        terms, firsts = [terms for terms, _ in passages], np.unique(articles, return_index=True)[1].tolist()
        self._passage_bm25 = Bm25(terms)
        self._article_bm25 = Bm25([np.concatenate(terms[start:end]) for start, end in pairwise([*firsts, len(terms)])])

        counts = np.array([len(vectors) for _, vectors in passages], np.int64)
        starts = counts.cumsum() - counts
        self._encoded, self._starts = counts > 0, starts[counts > 0]
        self._vectors = np.concatenate([vectors for _, vectors in passages if len(vectors)] or [_NO_VECTORS])
        # Views of the one matrix, so that the vectors are held once.
        self.known = {
            key: Indexed(terms, self._vectors[start : start + len(vectors)])
            for key, (terms, vectors), start in zip(keys, passages, starts.tolist(), strict=True)
        }
        _, first, self._centre_of = np.unique(articles[self._encoded], return_index=True, return_inverse=True)
        sums = np.add.reduceat(self._vectors, self._starts[first]) if len(first) else _NO_VECTORS
        self._centres = sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def features(self, terms: Hashes, vector: Floats | None) -> dict[str, Floats]:
        """Each has a value for each passage. Cosines run from 0, for unrelated texts, to 1."""
        words = self._passage_bm25.scores(terms)
        cosines = np.tile(np.minimum(words, 0.7), (3, 1))  # a guess, for passages that have no vectors
        if len(self._vectors) and vector is not None:
            rows = self._vectors @ vector
            found = (
                np.maximum.reduceat(rows, self._starts),
                rows[self._starts],
                (self._centres @ vector)[self._centre_of],
            )
            cosines[:, self._encoded] = self.vectorizer.rescaled(np.stack(found))
        return {
            "passage_cosine": cosines[0],
            "heading_cosine": cosines[1],
            "article_cosine": cosines[2],
            "passage_bm25": words,
            "article_bm25": self._article_bm25.scores(terms)[self._articles],
            "article_coverage": self._article_bm25.coverage(terms)[self._articles],
        }


def _runs(text: str) -> list[str]:
    size = _ENCODED_CHINESE if has_han(text) else _ENCODED_CHARACTERS
    bounds: list[tuple[int, int]] = []
    for start, end in sentences(text):
        bounds.append((bounds.pop()[0] if bounds and end - bounds[-1][0] <= size else start, end))
    return [text[start:end] for start, end in bounds]
