"""The array types that the models pass around, and indexing that NumPy lacks."""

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
