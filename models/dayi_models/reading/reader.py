"""Reads a text of any length, and gives exact slices of it with the probability that each is right."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
import numpy as np
from tokenizers import Tokenizer

from dayi_models.arrays import Mask
from dayi_models.faq.calibration import sigmoid
from dayi_models.reading.decoding import Span, decode
from dayi_models.reading.inputs import Inputs, TransformerInputs, bidaf_inputs
from dayi_models.reading.windows import Window, cut
from dayi_models.runtime import Network, open_network
from dayi_models.text.bm25 import Bm25

NETWORK_FILE = "reader.onnx"
TOKENIZER_FILE = "tokenizer.json"
DESCRIPTION_FILE = "reader.json"
ADAPTER_FILE = "adapter.safetensors"

_MOST_ANSWERS = 3
_MOST_WINDOWS = 12
_EXAMPLE = "When does the shop open?", "The shop is in Mill Lane. It opens at nine on weekdays. 周日不营业。"
_SURE = 0.85  # With an answer this likely, reading on is seldom worth the time.


class Calibration(NamedTuple):
    """A logistic curve over a span's two scores."""

    tag: float
    odds: float
    bias: float

    def confidence(self, span: Span) -> float:
        return sigmoid(self.tag * span.tag + self.odds * span.odds + self.bias)


UNFITTED = Calibration(0.3, 0.3, -1.5)


class Description(msgspec.Struct, omit_defaults=True):
    """Beside a reader's weights."""

    network: Literal["transformer", "bidaf"]
    calibration: Calibration
    # For an adapter: the hub model that it goes on, how many of that model's layers are used, and its rank.
    base: str = ""
    layers: int = 0
    rank: int = 0

    @classmethod
    def load(cls, folder: Path) -> Description:
        return msgspec.json.decode((folder / DESCRIPTION_FILE).read_bytes(), type=cls)

    def save(self, folder: Path) -> None:
        (folder / DESCRIPTION_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(self)) + b"\n")


class Answer(NamedTuple):
    start: int
    end: int
    confidence: float


class Reader:
    def __init__(self, network: Network, tokenizer: Tokenizer, description: Description) -> None:
        self._network, self._tokenizer, self._calibration = network, tokenizer, description.calibration
        self._inputs = _layout(tokenizer, description)

    @classmethod
    def load(cls, folder: Path) -> Reader:
        tokenizer, description = Tokenizer.from_file(str(folder / TOKENIZER_FILE)), Description.load(folder)
        example = _layout(tokenizer, description)(cut(tokenizer, *_EXAMPLE))
        return cls(open_network(folder / NETWORK_FILE, 32, example), tokenizer, description)

    def read(self, question: str, text: str, allowed: Mask | None = None) -> list[Answer]:
        """Best first, however unlikely, and never overlapping. `allowed` says which characters may be quoted."""
        return [
            Answer(span.start, span.end, self._calibration.confidence(span))
            for span in self.spans(question, text, allowed)
        ]

    def spans(self, question: str, text: str, allowed: Mask | None = None) -> list[Span]:
        found: list[Span] = []
        for window in _likeliest(cut(self._tokenizer, question, text)):
            # One window a call: int8 takes its scale from the whole batch, so neighbours would move a score.
            logits = self._network.run(self._inputs([window]))[0][0, : 1 + len(window.text)]
            quotable = None if allowed is None else allowed[np.maximum(0, window.text.offsets[:, 1] - 1)]
            found += decode(logits, window.text, _MOST_ANSWERS, quotable)
            found.sort(key=self._calibration.confidence, reverse=True)
            if found and self._calibration.confidence(found[0]) >= _SURE:
                break
        kept: list[Span] = []
        for span in found:
            if all(span.end <= other.start or other.end <= span.start for other in kept):
                kept.append(span)
        return kept[:_MOST_ANSWERS]


def _layout(tokenizer: Tokenizer, description: Description) -> Inputs:
    return bidaf_inputs if description.network == "bidaf" else TransformerInputs(tokenizer)


def _likeliest(windows: Sequence[Window]) -> Sequence[Window]:
    """Those that share the most with the question, best first, which bounds the time that a long text takes."""
    if len(windows) < 2:
        return windows
    question, _ = windows[0]
    scores = Bm25([text.hashes() for _, text in windows]).scores(question.hashes())
    return [windows[place] for place in np.argsort(-scores, kind="stable")[:_MOST_WINDOWS]]
