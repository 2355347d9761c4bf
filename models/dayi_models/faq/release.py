"""The files of a release: JSON, NumPy and ONNX, and never a pickle."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import numpy as np

from dayi_models.faq.gate import Gate
from dayi_models.faq.index import Kernel, Phrasing

# Raise this when old releases must be trained again, as after a change to how terms are hashed.
FORMAT = 1

_MANIFEST = "release.json"
_TEXTS = "phrasings.json"
_ARRAYS = "phrasings.npz"


class Manifest(msgspec.Struct):
    model: str  # a key of RECIPES
    encoder: str  # empty when the model uses none
    fingerprints: dict[str, str]  # by entry id, in the order of the classifier's outputs
    kernel: Kernel
    blend: list[float]
    gate: Gate | None  # None when the bot has too few phrasings to show that the classifier can be trusted
    format: int = FORMAT
    sizes: dict[str, int] = {}  # of the other files, by name

    def save(self, folder: Path) -> None:
        """Call it last."""
        self.sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
        (folder / _MANIFEST).write_bytes(msgspec.json.encode(self))

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        return msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=cls)


def is_intact(folder: Path) -> bool:
    try:
        manifest = Manifest.load(folder)
        return manifest.format == FORMAT and all(
            (folder / name).stat().st_size == size for name, size in manifest.sizes.items()
        )
    except (OSError, msgspec.DecodeError):
        return False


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
