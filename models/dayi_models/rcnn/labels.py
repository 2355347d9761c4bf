"""Labelled pairs, and what follows from them: a duplicate of a duplicate is one too."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from dayi_models.arrays import Ints, Mask

_SWAPPED = 0.5


@dataclass(frozen=True)
class Labelled:
    pairs: Ints  # (pairs, 2), each the number of a question
    labels: Mask

    def __getitem__(self, chosen: Mask) -> Labelled:
        return Labelled(self.pairs[chosen], self.labels[chosen])

    def groups(self) -> Ints:
        """For each question, a number that it shares with its duplicates."""
        a, b = self.pairs[self.labels].T
        size = self.pairs.max() + 1
        groups: Ints = connected_components(coo_array((np.ones(len(a)), (a, b)), (size, size)), directed=False)[1]
        return groups

    def varied(self, random: np.random.Generator) -> Ints:
        """The pairs, with some questions swapped for a duplicate."""
        groups = self.groups()
        sizes, own = np.bincount(groups), groups[self.pairs]
        others = np.argsort(groups)[(sizes.cumsum() - sizes)[own] + random.integers(sizes[own])]
        varied = np.where(random.random(own.shape) < _SWAPPED, others, self.pairs)
        return np.where(varied[:, :1] == varied[:, 1:], self.pairs, varied)

    def split(self, share: float, random: np.random.Generator) -> tuple[Labelled, Labelled]:
        """Pairs to learn from, and pairs about questions that those do not have, even in other words."""
        groups = self.groups()
        is_held = (random.random(groups.max() + 1) < share)[groups[self.pairs]]
        return self[~is_held.any(1)], self[is_held[:, 0]]
