"""The release of a bot's documents: each passage's terms and vectors, by a digest of its text."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import is_zipfile

import numpy as np

from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.progress import Progress
from dayi_models.retrieval.index import Indexed, index_passage, key

# Raise the number when old releases must be built again, as after a change to the terms.
_FILE = "passages-1.npz"


def build_release(
    passages: Sequence[tuple[str, str]], encoder: str, known: Mapping[str, Indexed], folder: Path, report: Progress
) -> None:
    """A passage is its heading and its text. `known` has those that the same encoder has already read."""
    vectorizer, keyed = Vectorizer(encoder), {key(*passage): passage for passage in passages}
    indexed: list[Indexed] = []
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        for one in pool.map(lambda key: known.get(key) or index_passage(*keyed[key], vectorizer), keyed):
            indexed.append(one)
            report("Indexing passages", len(indexed) / len(keyed))
    np.savez(
        folder / _FILE,
        keys=np.array(list(keyed)),
        terms=np.concatenate([terms for terms, _ in indexed]),
        term_ends=np.cumsum([len(terms) for terms, _ in indexed]),
        vectors=np.concatenate([vectors for _, vectors in indexed if len(vectors)] or [indexed[0].vectors]),
        vector_ends=np.cumsum([len(vectors) for _, vectors in indexed]),
    )


def load_passages(folder: Path) -> dict[str, Indexed]:
    with np.load(folder / _FILE) as arrays:
        terms = np.split(arrays["terms"], arrays["term_ends"][:-1])
        vectors = np.split(arrays["vectors"], arrays["vector_ends"][:-1])
        return dict(zip(arrays["keys"].tolist(), map(Indexed, terms, vectors, strict=True), strict=True))


def is_intact(folder: Path) -> bool:
    return is_zipfile(folder / _FILE)
