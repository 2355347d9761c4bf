"""Groups questions of like length, so that little of a batch is padding."""

from collections.abc import Sequence

import numpy as np

from dayi_models.arrays import Floats, Ints, padded


def by_length(lengths: Ints, size: int, random: np.random.Generator | None = None) -> list[Ints]:
    """Each batch's places. With `random`, both the batches and their order differ from call to call."""
    order = np.argsort(lengths + (1.5 * random.random(len(lengths)) if random else 0), kind="stable")
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    return [batches[place] for place in random.permutation(len(batches))] if random else batches


def lengths_of(texts: Sequence[Ints]) -> Ints:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def stacked(texts: Sequence[Ints], places: Ints) -> tuple[Ints, Floats]:
    """The texts at `places`, which may have any shape, padded along a new last axis; and their mask."""
    chosen = [texts[place] for place in places.ravel().tolist()]
    tokens = padded(chosen)
    mask = np.arange(tokens.shape[1]) < lengths_of(chosen)[:, None]
    return tokens.reshape(*places.shape, -1), mask.reshape(*places.shape, -1).astype(np.float32)
