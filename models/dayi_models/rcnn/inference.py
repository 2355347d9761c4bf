"""Runs a release's student and twins."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.batches import by_length, lengths_of, stacked
from dayi_models.rcnn.pieces import Pieces
from dayi_models.runtime import open_network

STUDENT_FILE = "student.onnx"
TWINS_FILE = "twins.onnx"
TAUGHT_FILE = "taught-pieces.npz"

_BATCH = 64


class StudentEncoder:
    def __init__(self, folder: Path, pieces: Pieces) -> None:
        self._network, self._pieces = open_network(folder / STUDENT_FILE, _BATCH), pieces

    def encode_all(self, folded: Sequence[str]) -> Floats:
        texts = [self._pieces.of(text) for text in folded]
        batches, found = by_length(lengths_of(texts), _BATCH), []
        for batch in batches:
            tokens, mask = stacked(texts, batch)
            found.append(self._network.run({"words": self._pieces.embed(tokens), "mask": mask})[0])
        vectors: Floats = np.concatenate(found)[np.concatenate(batches).argsort()]
        return vectors


class TaughtTwins:
    def __init__(self, folder: Path, pieces: Pieces) -> None:
        self._network, self._pieces = open_network(folder / TWINS_FILE), pieces
        with np.load(folder / TAUGHT_FILE) as arrays:
            self._taught, self._rows = arrays["pieces"], arrays["rows"]

    def signs(self, folded: Sequence[tuple[str, str]]) -> Floats:
        """For each pair, the log-odds of a duplicate and the cosine."""
        texts = [self._pieces.of(text) for pair in folded for text in pair]
        pairs = np.arange(len(texts)).reshape(-1, 2)
        signs = np.zeros((len(pairs), 2), np.float32)
        for batch in by_length(lengths_of(texts)[pairs].max(1), _BATCH):
            tokens, mask = stacked(texts, pairs[batch])
            words, places = self._pieces.embed(tokens), self._taught.searchsorted(tokens)
            is_taught = self._taught.take(places, mode="clip") == tokens
            words[is_taught] = self._rows[places[is_taught]]
            signs[batch] = np.transpose(self._network.run({"words": words, "mask": mask})[:2])
        return signs
