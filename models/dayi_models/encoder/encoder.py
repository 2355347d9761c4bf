"""Turns a text into a unit vector with a converted encoder."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from dayi_models.arrays import Floats
from dayi_models.runtime import ElasticNetwork

NETWORK_FILE = "encoder.onnx"
TOKENIZER_FILE = "tokenizer.json"
FLOOR_FILE = "floor.json"


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._network = ElasticNetwork(folder / NETWORK_FILE)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        # The cosine of unrelated texts: near 0.1 for some encoders, and near 0.8 for others.
        self.floor = float((folder / FLOOR_FILE).read_text())

    def encode(self, text: str) -> Floats:
        """One text a call: int8 takes its scale from the whole batch, so neighbours would move a vector."""
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        vector: Floats = self._network.run({"ids": ids, "mask": np.ones_like(ids)})[0][0]
        return vector
