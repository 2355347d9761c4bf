"""FAISS over an archive's vectors: exact when it is small, IVF when it is large, and on a GPU when there is one.

GPU indexes have no `remove_ids`, ignore an `IDSelector` and are not thread-safe. So an index never changes, what is
deleted or filtered out is dropped from a longer list of results, and searches on a GPU take turns.
"""

import threading
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import faiss
import numpy as np

from dayi_models.arrays import Floats, Ints, Mask
from dayi_models.similarity.ivf import IVF_FILE, read_ivf
from dayi_models.similarity.space import VECTORS_FILE

_MOST_RESULTS = 2_048  # a GPU's limit
_SCANNED = 2_000  # A filter that leaves no more than this many is quicker without the index.
_CHUNK = 16_384


class VectorIndex:
    def __init__(self, folder: Path, use_gpu: bool = True) -> None:
        self.vectors = np.load(folder / VECTORS_FILE, mmap_mode="r").view(np.ndarray)
        if (folder / IVF_FILE).exists():
            self._index: Any = read_ivf(folder)
        else:
            self._index = faiss.IndexFlatIP(self.vectors.shape[1])
            self._index.add(self.vectors.astype(np.float32))
        self.on_gpu = use_gpu and faiss.get_num_gpus() > 0
        self._turn: AbstractContextManager[Any] = _gpu_turn if self.on_gpu else nullcontext()
        if self.on_gpu:
            with self._turn:
                self._index = _to_gpu(self._index)

    def search(self, vector: Floats, most: int, allowed: Mask | None = None) -> tuple[Floats, Ints]:
        """The cosines and the places of the nearest, nearest first."""
        count = len(self.vectors) if allowed is None else int(np.count_nonzero(allowed))
        if allowed is None or count > _SCANNED:
            likely_enough = most if allowed is None else 2 * most * len(self.vectors) // count
            for fetched in sorted({min(likely_enough, _MOST_RESULTS), _MOST_RESULTS}):
                [cosines], [places] = self.search_all(vector[None], fetched)
                kept = np.flatnonzero((places >= 0) & (allowed is None or allowed[places]))[:most]
                if allowed is None or len(kept) == most:
                    return cosines[kept], places[kept]
        assert allowed is not None
        return self._scan(vector, most, np.flatnonzero(allowed))

    def search_all(self, vectors: Floats, most: int) -> tuple[Floats, Ints]:
        """A row for each vector, padded with the place -1."""
        with self._turn:
            found: tuple[Floats, Ints] = self._index.search(vectors, most)
        return found

    def _scan(self, vector: Floats, most: int, places: Ints) -> tuple[Floats, Ints]:
        chunks = np.array_split(places, len(places) // _CHUNK + 1)
        cosines = np.concatenate([self.vectors[chunk].astype(np.float32) @ vector for chunk in chunks])
        best = np.argsort(-cosines, kind="stable")[:most]
        return cosines[best], places[best]


_gpu_turn = threading.Lock()


@cache
def _gpu() -> Any:
    """Every bot's index shares one set of resources, since each set holds its own scratch memory."""
    library: Any = faiss  # faiss-cpu lacks these names.
    return library.StandardGpuResources()


def _to_gpu(index: Any) -> Any:
    library: Any = faiss
    return library.index_cpu_to_gpu(_gpu(), 0, index)
