"""Finds the phrasings that seem to be filed under the wrong entry."""

from collections.abc import Mapping, Sequence

import numpy as np

from dayi_models.faq.content import Entry, all_phrasings, phrasing_owners
from dayi_models.faq.index import RICH, Kernel, Phrasing, PhrasingIndex
from dayi_models.faq.release import Misfiled

_MOST_SUSPECTS = 4000
_LEAST_MARGIN = 0.5  # of another entry's vote over its own


def find_misfiled(
    entries: Sequence[Entry], known: Mapping[str, Phrasing], index: PhrasingIndex, kernel: Kernel
) -> list[Misfiled]:
    """The surest first. Each suspect is left out, and its neighbours vote."""
    texts, owners = all_phrasings(entries), phrasing_owners(entries)
    rows = np.flatnonzero(np.bincount(owners)[owners] >= RICH)
    found = []
    for row in rows[index.typicality()[rows].argsort()][: min(_MOST_SUSPECTS, len(rows) // 2)].tolist():
        [votes] = index.votes_without(row, known[texts[row]], [kernel])
        if (margin := votes.max() - votes[owners[row]]) >= _LEAST_MARGIN:
            found.append((-margin, Misfiled(texts[row], entries[owners[row]].id, entries[int(votes.argmax())].id)))
    return [one for _, one in sorted(found)]
