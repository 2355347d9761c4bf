"""Finds the phrasings that seem to be filed under the wrong entry."""

from collections.abc import Mapping, Sequence

import numpy as np
from more_itertools import map_reduce

from dayi_models.faq.content import Entry, all_phrasings, phrasing_owners
from dayi_models.faq.index import RICH, Kernel, Phrasing, PhrasingIndex
from dayi_models.faq.release import Misfiled
from dayi_models.faq.tuning import is_noisy

_MOST_SUSPECTS = 4000
# Of another entry's vote over its own.
_LEAST_MARGIN = 0.5
_LEAST_MARGIN_IF_NOISY = 0.3


def find_misfiled(
    entries: Sequence[Entry], known: Mapping[str, Phrasing], index: PhrasingIndex, kernel: Kernel
) -> list[Misfiled]:
    """The surest first. Each suspect is left out, and its neighbours vote. In a noisy bot, all are suspects."""
    texts, owners = all_phrasings(entries), phrasing_owners(entries)
    rows, least = np.flatnonzero(np.bincount(owners)[owners] >= RICH), _LEAST_MARGIN_IF_NOISY
    if not is_noisy(kernel):
        rows, least = rows[index.typicality()[rows].argsort()][: min(_MOST_SUSPECTS, len(rows) // 2)], _LEAST_MARGIN
    found = []
    for row in rows.tolist():
        [votes] = index.votes_without(row, known[texts[row]], [kernel])
        if (margin := votes.max() - votes[owners[row]]) >= least:
            found.append((-margin, Misfiled(texts[row], entries[owners[row]].id, entries[int(votes.argmax())].id)))
    return [one for _, one in sorted(found)]


def by_entry(misfiled: Sequence[Misfiled]) -> dict[str, set[str]]:
    return map_reduce(misfiled, lambda one: one.entry_id, lambda one: one.phrasing, set)
