"""How near a vector is to the heart of each entry, once the ways in which phrasings merely vary are discounted."""

from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Floats, Ints

_SHRINKAGE = 0.3  # towards equal spread in every direction, as a share of the mean spread
_PRIOR_PHRASINGS = 1000  # A bot with far fewer than this says little about how phrasings vary.
_PRIOR_ENTRIES = 10


class Centres(NamedTuple):
    """Cosine after linear discriminant analysis."""

    origin: Floats  # (width,)
    whitening: Floats  # (width, width)
    directions: Floats  # (entries, width), of unit length

    @classmethod
    def fit(cls, vectors: Floats, sizes: Ints) -> Centres:
        """`vectors` has each entry's phrasings together, and `sizes` says how many they are."""
        means = np.array([part.mean(0) for part in np.split(vectors, sizes.cumsum()[:-1])])
        scatter = vectors.T @ vectors - (means.T * sizes.astype(np.float32)) @ means
        squares = np.vdot(vectors, vectors)
        shrinkage = _SHRINKAGE + _PRIOR_PHRASINGS / (len(vectors) - len(means) + 1)
        # The small terms cover rounding, and bots with one phrasing an entry, which have no scatter.
        scatter[np.diag_indices_from(scatter)] += (shrinkage * abs(scatter.trace()) + 1e-4 * squares) / len(
            scatter
        ) + 0.01
        whitening = np.linalg.cholesky(np.linalg.inv(scatter)).astype(np.float32)
        origin = means.sum(0) / (len(means) + _PRIOR_ENTRIES)
        return cls(origin, whitening, _unit((means - origin) @ whitening))

    def cosines(self, vector: Floats) -> Floats:
        cosines: Floats = self.directions @ self._whitened(vector)
        return cosines

    def own_cosines(self, vectors: Floats, owners: Ints) -> Floats:
        cosines: Floats = np.vecdot(self.directions[owners], self._whitened(vectors))
        return cosines

    def _whitened(self, vectors: Floats) -> Floats:
        return _unit((vectors - self.origin) @ self.whitening)


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.sqrt(np.vecdot(vectors, vectors) + 1e-12)[..., None]
    return units
