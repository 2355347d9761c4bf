"""What a larger encoder makes of a bot's phrasings. It is used in training alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dayi_models.arrays import Floats, Ints
from dayi_models.encoder import catalog
from dayi_models.encoder.network import SentenceVectors
from dayi_models.errors import ModelError
from dayi_models.pretrained import fetch
from dayi_models.progress import Progress

_MOST_CHARACTERS = 200_000  # It reads about 3,000 a second on two cores.
_FEWER_MISTAKES = 0.8  # Imitating one that is only a little better costs more than it gives.


def teacher_vectors(
    encoder: str, texts: Sequence[str], general: Floats, owners: Ints, report: Progress
) -> Floats | None:
    """A row for each text, with zeros for those that it had no time for.

    None when there is no teacher at hand, or it tells the entries apart little better than the `general` vectors do.
    """
    if encoder != catalog.ENGLISH:
        return None
    try:
        teacher = SentenceVectors(fetch(catalog.ENGLISH_TEACHER, "teacher", report))
    except ModelError:
        return None  # Offline, the specialist still gains from the labels.
    order = np.random.default_rng(0).permutation(len(texts))
    read = order[np.cumsum([len(texts[row]) for row in order.tolist()]) <= _MOST_CHARACTERS]
    found = teacher.encode_all([texts[row] for row in read], partial(report, "Asking a larger encoder"))
    if _mistakes(found, owners[read]) >= _FEWER_MISTAKES * _mistakes(general[read], owners[read]):
        return None
    vectors = np.zeros((len(texts), found.shape[1]), np.float32)
    vectors[read] = found
    return vectors


def _mistakes(vectors: Floats, owners: Ints) -> int:
    """How many are nearer to another entry's centre than to that of their own entry's other phrasings."""
    centred, (_, places) = vectors - vectors.mean(0), np.unique_inverse(owners)
    sums = np.zeros((places.max() + 1, centred.shape[1]), np.float32)
    np.add.at(sums, places, centred)
    others = sums[places] - centred
    nearness = centred @ sums.T / (np.linalg.norm(sums, axis=1) + 1e-6)  # (texts, entries)
    nearness[np.arange(len(places)), places] = np.vecdot(centred, others) / (np.linalg.norm(others, axis=1) + 1e-6)
    return int((nearness.argmax(1) != places).sum())
