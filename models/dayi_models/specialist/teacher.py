"""What a larger encoder makes of a bot's phrasings. It is used in training alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.encoder import catalog
from dayi_models.encoder.network import SentenceVectors
from dayi_models.errors import ModelError
from dayi_models.pretrained import fetch
from dayi_models.progress import Progress

_MOST_CHARACTERS = 200_000  # It reads about 3,000 a second on two cores.


def teacher_vectors(encoder: str, texts: Sequence[str], report: Progress) -> Floats | None:
    """A row for each text: zeros for those that it had no time for. None when the encoder has no teacher at hand."""
    if encoder != catalog.ENGLISH:
        return None
    try:
        teacher = SentenceVectors(fetch(catalog.ENGLISH_TEACHER, "teacher", report))
    except ModelError:
        return None  # Offline, the specialist still gains from the labels.
    order = np.random.default_rng(0).permutation(len(texts))
    read = order[np.cumsum([len(texts[row]) for row in order]) <= _MOST_CHARACTERS]
    found = teacher.encode_all([texts[row] for row in read], partial(report, "Asking a larger encoder"))
    vectors = np.zeros((len(texts), found.shape[1]), np.float32)
    vectors[read] = found
    return vectors
