"""Chooses how a bot's phrasings vote, by how well they find each other's entries."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from dayi_models.faq.content import Entry, all_phrasings, phrasing_owners
from dayi_models.faq.index import RICH, Kernel, Phrasing, PhrasingIndex

_WARY_RIDGE = 1.0
# The default comes first. Wording wins where the encoder is weak, and a high ridge where phrasings are misfiled.
_KERNELS = [Kernel(), Kernel(0.5), Kernel(0.75), Kernel(0.7, _WARY_RIDGE)]
_SAMPLE = 1000


def choose_kernel(entries: Sequence[Entry], known: Mapping[str, Phrasing], index: PhrasingIndex) -> Kernel:
    """The default, unless another beats it by more than chance would."""
    texts, owners = all_phrasings(entries), phrasing_owners(entries)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.bincount(owners)[owners] >= RICH))[:_SAMPLE]
    if not len(rows):
        return Kernel()
    right, heights = np.zeros((2, len(_KERNELS), len(rows)))
    for column, row in enumerate(rows.tolist()):
        votes = np.stack(index.votes_without(row, known[texts[row]], _KERNELS))
        right[:, column], heights[:, column] = votes.argmax(1) == owners[row], votes.max(1)

    best = int(right.sum(1).argmax())
    changes = right[best] - right[0]
    if changes.sum() <= 2 * math.sqrt(np.abs(changes).sum()):
        return Kernel()
    return _KERNELS[best]._replace(gain=float(heights[0].mean() / heights[best].mean()))


def is_noisy(kernel: Kernel) -> bool:
    """Whether many phrasings seem to be filed under the wrong entry, as in labelled chat logs."""
    return kernel.ridge >= _WARY_RIDGE
