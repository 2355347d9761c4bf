"""Lets a Chinese question search an index of English pages, without encoding the pages again.

A fitted linear map takes the multilingual encoder's vectors to the English encoder's.
`benchmarks/fit_bridge.py` writes it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.encoder.catalog import ENGLISH
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.retrieval.query import Query

BRIDGE_FILE = Path(__file__).with_name("bridge.npy")


def vector_of(query: Query, indexed_by: Vectorizer, multilingual: Vectorizer | None) -> Floats | None:
    """`multilingual` is for a question that the English encoder cannot read."""
    if indexed_by.name != ENGLISH or not multilingual or (vector := multilingual.vector(query.text)) is None:
        return indexed_by.vector(query.text)
    mapped: Floats = vector @ _matrix()
    return mapped / np.float32(np.linalg.norm(mapped))


@cache
def _matrix() -> Floats:
    matrix: Floats = np.load(BRIDGE_FILE).astype(np.float32)
    return matrix
