"""Scores how well a passage answers a question, with a converted cross-encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from dayi_models.runtime import Inputs, open_network

NETWORK_FILE = "reranker.onnx"
TOKENIZER_FILE = "tokenizer.json"

_EXAMPLE = "When does the shop open?", "The shop is in Mill Lane. It opens at nine on weekdays. 周日不营业。"


class Reranker:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._network = open_network(folder / NETWORK_FILE, 32, inputs_of(self._tokenizer, *_EXAMPLE))

    def scores(self, question: str, passages: Sequence[str]) -> list[float]:
        """Logits. One pair a call: int8 takes its scale from the whole batch, so neighbours would move a score."""
        calls = [inputs_of(self._tokenizer, question, passage) for passage in passages]
        return [float(logits[0, 0]) for [logits] in self._network.run_all(calls)]


def inputs_of(tokenizer: Tokenizer, question: str, passage: str) -> Inputs:
    pair = tokenizer.encode(question, passage)
    ids = np.array([pair.ids], np.int64)
    return {"ids": ids, "mask": np.ones_like(ids), "types": np.array([pair.type_ids], np.int64)}
