"""The files of a release: JSON, NumPy and ONNX, and never a pickle."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from dayi_models.faq.gate import Gate
from dayi_models.faq.index import Kernel, Phrasing
from dayi_models.manifest import BaseManifest

_TEXTS = "phrasings.json"
_ARRAYS = "phrasings.npz"
_TRIAL = "trial.json"


class Manifest(BaseManifest):
    FORMAT = 4
    model: str  # a key of RECIPES
    encoder: str  # empty when the model uses none
    fingerprints: dict[str, str]  # by entry id, in the order of the classifier's outputs
    kernel: Kernel
    blend: list[float]
    gate: Gate | None  # None when the bot has too few phrasings to show that the classifier can be trusted
    set_aside: dict[str, set[str]]  # by entry id: misfiled phrasings, which match only when asked as they are


class Outcome(NamedTuple):
    """How a held-out phrasing fared."""

    question: str
    expected_id: str  # empty when it should be refused
    found_id: str
    confidence: float
    scores: dict[str, float]  # by candidate


class Misfiled(NamedTuple):
    phrasing: str
    entry_id: str
    likelier_id: str


class Trial(NamedTuple):
    outcomes: list[Outcome]
    misfiled: list[Misfiled]

    def save(self, folder: Path) -> None:
        (folder / _TRIAL).write_bytes(msgspec.json.encode(self))

    @classmethod
    def load(cls, folder: Path) -> Trial:
        return msgspec.json.decode((folder / _TRIAL).read_bytes(), type=cls)


def save_phrasings(known: Mapping[str, Phrasing], folder: Path) -> None:
    (folder / _TEXTS).write_bytes(msgspec.json.encode(list(known)))
    np.savez(
        folder / _ARRAYS,
        terms=np.concatenate([terms for terms, _ in known.values()]),
        ends=np.cumsum([len(terms) for terms, _ in known.values()]),
        vectors=np.array([vector for _, vector in known.values() if vector is not None], np.float32),
        has_vector=np.array([vector is not None for _, vector in known.values()]),
    )


def load_phrasings(folder: Path) -> dict[str, Phrasing]:
    texts = msgspec.json.decode((folder / _TEXTS).read_bytes(), type=list[str])
    with np.load(folder / _ARRAYS) as arrays:
        terms, ends, has_vector = arrays["terms"], arrays["ends"].tolist(), arrays["has_vector"].tolist()
        vectors = iter(arrays["vectors"])
    return {
        text: Phrasing(terms[start:end], next(vectors) if read else None)
        for text, start, end, read in zip(texts, [0, *ends], ends, has_vector, strict=False)
    }
