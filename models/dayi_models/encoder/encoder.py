"""Turns a text into a unit vector with a converted encoder."""

from collections.abc import Sequence
from copy import copy
from itertools import groupby
from pathlib import Path
from typing import Self

import numpy as np
from more_itertools import chunked
from tokenizers import Tokenizer

from dayi_models.arrays import Floats
from dayi_models.runtime import Inputs, Network, open_network

NETWORK_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"
FLOOR_FILE = "floor.json"
EMBEDDINGS_FILE = "embeddings.npy"  # of its word pieces

_BATCH = 8
_EXAMPLE = "i was charged twice for one order, can i have one of the payments back? 可以退款吗"


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._network = self._open(folder / NETWORK_FILE)
        # The cosine of unrelated texts: near 0.1 for some encoders, and near 0.8 for others.
        self.floor = float((folder / FLOOR_FILE).read_text())
        self.width = int(np.load(folder / EMBEDDINGS_FILE, mmap_mode="r").shape[1])

    def with_network(self, file: Path) -> Self:
        """For a tuned copy, which shares the tokenizer."""
        tuned = copy(self)
        tuned._network = self._open(file)
        return tuned

    def _open(self, file: Path) -> Network:
        return open_network(file, 256, _inputs([self.tokenizer.encode(_EXAMPLE).ids]))

    def knows(self, word: str) -> bool:
        """Whether it is one piece of the vocabulary, as common words are."""
        return len(self.tokenizer.encode(word, add_special_tokens=False)) == 1

    def encode(self, text: str) -> Floats:
        return self.encode_each([text])[0]

    def encode_each(self, texts: Sequence[str]) -> list[Floats]:
        """One text a call: int8 takes its scale from the whole batch, so neighbours would move a vector."""
        calls = [_inputs([self.tokenizer.encode(text).ids]) for text in texts]
        return [vectors[0] for [vectors] in self._network.run_all(calls)]

    def encode_all(self, texts: Sequence[str]) -> Floats:
        """A third quicker than one at a time. Each vector has a cosine of 0.99 with the one from `encode`."""
        tokens = [self.tokenizer.encode(text).ids for text in texts]
        lengths, vectors = list(map(len, tokens)), np.zeros((len(texts), self.width), np.float32)
        by_length = groupby(sorted(range(len(texts)), key=lengths.__getitem__), lengths.__getitem__)
        batches = [places for _, alike in by_length for places in chunked(alike, _BATCH)]
        found = self._network.run_all([_inputs([tokens[place] for place in places]) for places in batches])
        for places, [rows] in zip(batches, found, strict=True):
            vectors[places] = rows
        return vectors


def _inputs(tokens: list[list[int]]) -> Inputs:
    ids = np.array(tokens, dtype=np.int64)
    return {"ids": ids, "mask": np.ones_like(ids)}
