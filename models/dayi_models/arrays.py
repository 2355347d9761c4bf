"""The array types that the models pass around, and indexing that NumPy lacks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Hashes = NDArray[np.uint32]
Mask = NDArray[np.bool_]


def joined_ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, end to end."""
    places: Ints = np.repeat(starts - lengths.cumsum() + lengths, lengths) + np.arange(lengths.sum())
    return places


def padded(rows: Sequence[Ints]) -> Ints:
    """The rows stacked, with zeros after the shorter ones."""
    stacked = np.zeros((len(rows), max(map(len, rows)), *rows[0].shape[1:]), np.int64)
    for target, row in zip(stacked, rows, strict=True):
        target[: len(row)] = row
    return stacked
