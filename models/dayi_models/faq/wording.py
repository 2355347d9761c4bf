"""TF-IDF cosines over terms."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from dayi_models.arrays import Floats, Hashes, Ints, joined_ranges
from dayi_models.text.terms import look_up


class Wording:
    def __init__(self, terms: Sequence[Hashes]) -> None:
        """A row for each phrasing."""
        self._vocabulary, columns, counts = np.unique(np.concatenate(terms), return_inverse=True, return_counts=True)
        # The last column is for unknown terms, which weigh the most and match nothing.
        self._idf = (1 + np.log((len(terms) + 1) / (np.append(counts, 0) + 1))).astype(np.float32)
        ends = np.cumsum([0, *map(len, terms)], dtype=np.int32)
        rows = sparse.csr_array((self._idf[columns], columns.astype(np.int32), ends), (len(terms), len(self._idf)))
        rows.data /= np.repeat(np.sqrt(rows.power(2).sum(1)), np.diff(ends))
        self._rows, self._postings = rows, rows.tocsc()

    def cosines(self, terms: Hashes) -> Floats:
        """With every row."""
        columns = look_up(self._vocabulary, terms)
        weights = self._idf[columns]
        cosines: Floats = self._postings[:, columns] @ (weights / np.linalg.norm(weights))
        return cosines

    def between(self, rows: Ints) -> Floats:
        """Of a few rows with each other, but for the diagonal. Twice as fast as SciPy's sparse product."""
        starts = self._rows.indptr[rows]
        lengths = self._rows.indptr[rows + 1] - starts
        cells = joined_ranges(starts, lengths)
        columns = self._rows.indices[cells]
        # Terms that rows share get a dense column each. The rest go to one more, which is dropped.
        shared = np.flatnonzero(np.bincount(columns) > 1)
        places = np.empty(len(self._idf), np.int32)
        places[columns] = len(shared)
        places[shared] = np.arange(len(shared))
        dense = np.zeros((len(rows), len(shared) + 1), np.float32)
        dense[np.repeat(np.arange(len(rows)), lengths), places[columns]] = self._rows.data[cells]
        return dense[:, :-1] @ dense[:, :-1].T
