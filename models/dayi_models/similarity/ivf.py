"""Builds and reads a large archive's IVF index. As a program, it takes the arguments of `write_ivf`.

Python opens the files, because on Windows FAISS cannot open a path that has Chinese characters in it.
"""

import sys
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from faiss import PyCallbackIOReader, PyCallbackIOWriter  # type: ignore[attr-defined]

from dayi_models.arrays import Floats
from dayi_models.similarity.space import VECTORS_FILE

IVF_FILE = "ivf.faiss"

_PROBED = 25_000  # about how many vectors a search looks at
_CHUNK = 16_384


def read_ivf(folder: Path) -> Any:
    with (folder / IVF_FILE).open("rb") as file:
        return faiss.read_index(PyCallbackIOReader(file.read))


def write_ivf(folder: Path, trained: Path | None = None) -> None:
    """`trained` is an earlier release whose lists still suit the vectors."""

    def rows(places: slice) -> Floats:
        """Mapped anew each time, so that what has been read does not stay in memory."""
        vectors: Floats = np.load(folder / VECTORS_FILE, mmap_mode="r")[places].astype(np.float32)
        return vectors

    size, width = np.load(folder / VECTORS_FILE, mmap_mode="r").shape
    if trained and (trained / IVF_FILE).exists():
        index = read_ivf(trained)
        index.reset()
    else:
        lists, metric = 2 * int(size**0.5), faiss.METRIC_INNER_PRODUCT
        bytes_each = faiss.ScalarQuantizer.QT_8bit
        index = faiss.IndexIVFScalarQuantizer(faiss.IndexFlatIP(width), width, lists, bytes_each, metric, False)
        step = max(1, size // (40 * lists))
        index.train(np.concatenate([rows(slice(start, start + _CHUNK, step)) for start in range(0, size, _CHUNK)]))
    for start in range(0, size, _CHUNK):
        index.add(rows(slice(start, start + _CHUNK)))
    index.nprobe = min(index.nlist, index.nlist * _PROBED // size + 1)
    with (folder / IVF_FILE).open("wb") as file:
        faiss.write_index(index, PyCallbackIOWriter(file.write))


if __name__ == "__main__":
    write_ivf(*map(Path, sys.argv[1:]))
