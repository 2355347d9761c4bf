"""A list of strings that stays on disk. A million Python strings would take seconds to load, and much memory."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np


class Strings:
    def __init__(self, folder: Path, name: str) -> None:
        self._bytes, self._starts = (np.load(path, mmap_mode="r").view(np.ndarray) for path in _paths(folder, name))

    @staticmethod
    def save(strings: Sequence[str], folder: Path, name: str) -> None:
        of_bytes, of_starts = _paths(folder, name)
        np.save(of_bytes, np.frombuffer("".join(strings).encode(), np.uint8))
        np.save(of_starts, np.cumsum([0, *(len(text.encode()) for text in strings)]))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, place: int) -> str:
        return str(self._bytes[self._starts[place] : self._starts[place + 1]].data, "utf-8")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))


def _paths(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.npy", folder / f"{name}-starts.npy"
