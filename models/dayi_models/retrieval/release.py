"""The release of a bot's documents: each passage's terms and vectors, by a digest of its text."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import batched
from pathlib import Path
from zipfile import is_zipfile

import numpy as np
from more_itertools import map_reduce

from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.progress import Progress
from dayi_models.retrieval.index import Indexed, index_passages, key

# Raise the number when old releases must be built again, as after a change to the terms.
_FILE = "passages-2.npz"
_AT_ONCE = 16


def build_release(
    passages: Sequence[tuple[str, str]], encoder: str, known: Mapping[str, Indexed], folder: Path, report: Progress
) -> None:
    """A passage is its heading and its text. `known` has those that the same encoder has already read."""
    vectorizer, keyed = Vectorizer(encoder), {key(*passage): passage for passage in passages}
    found = {name: known[name] for name in keyed if name in known}

    def index(names: Sequence[str]) -> dict[str, Indexed]:
        return dict(
            zip(names, index_passages(keyed[names[0]][0], [keyed[one][1] for one in names], vectorizer), strict=True)
        )

    by_heading = map_reduce((name for name in keyed if name not in found), lambda name: keyed[name][0])
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        for done in pool.map(
            index, (names for all in by_heading.values() for names in batched(all, _AT_ONCE, strict=False))
        ):
            found |= done
            report("Indexing passages", len(found) / len(keyed))
    indexed = [found[name] for name in keyed]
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
