"""The training loop that both readers share."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from dayi_models.progress import Progress
from dayi_models.reading.examples import Example
from dayi_models.reading.inputs import Inputs
from dayi_models.reading.windows import Window, cut
from dayi_models.runtime import Network, Outputs

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
CHECKPOINT_FILE = "checkpoint.pt"
_SORTED_BATCHES = 20  # Windows are sorted by length this many batches at a time, so that little is padding.

# From (batch, 1 + tokens, 2) logits with padding at minus infinity, and (batch, 2) places of the true tags.
Loss = Callable[[Tensor, Tensor], Tensor]


def tag_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """The paper's: each token is two yes-or-no decisions. Where there is no answer, every tag is off."""
    true = logits.gather(1, targets.unsqueeze(1)).squeeze(1) * (targets > 0)
    return (functional.softplus(logits[:, 1:]).sum(1) - true).sum(1).mean()


def pointer_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """One choice among all places for the start, and one for the end."""
    return 2 * functional.cross_entropy(logits, targets)


class _Labelled(NamedTuple):
    window: Window
    target: tuple[int, int]  # counted from 1, or zeros for no answer


class TorchNetwork(Network):
    """Lets the code that answers also score a model that has not been exported."""

    def __init__(self, model: nn.Module) -> None:
        self._model = model.eval()

    @torch.no_grad()
    def run(self, inputs: Mapping[str, NDArray[Any]]) -> Outputs:
        return [self._model(**_tensors(inputs)).cpu().numpy()]


@dataclass
class Trainer:
    model: nn.Module
    tokenizer: Tokenizer
    inputs: Inputs
    loss: Loss
    optimizer: torch.optim.Optimizer
    batch: int
    rate: Callable[[float], float]  # the learning rate, by the share of training that is done
    half_precision: bool = False  # on a GPU
    average: torch.optim.swa_utils.AveragedModel | None = None

    def fit(self, draw: Callable[[int], Iterable[Example]], epochs: int, checkpoint: Path, report: Progress) -> None:
        """Carries on from the checkpoint if there is one, and writes it after each epoch."""
        parts: list[Any] = [self.model, self.optimizer, *filter(None, [self.average])]
        done, states = torch.load(checkpoint, DEVICE, weights_only=True) if checkpoint.exists() else (0, [])
        for part, state in zip(parts, states, strict=False):
            part.load_state_dict(state)
        self.model.train()
        for epoch in range(done, epochs):
            batches = self._batches(draw(epoch), random.Random(epoch))
            for number, batch in enumerate(batches):
                share = (epoch + number / len(batches)) / epochs
                report("Training the reader", share)
                self._step(batch, self.rate(share))
            torch.save((epoch + 1, [part.state_dict() for part in parts]), partial := checkpoint.with_suffix(".part"))
            partial.replace(checkpoint)
        report("Training the reader", 1)

    def _step(self, batch: Sequence[_Labelled], rate: float) -> None:
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=self.half_precision and DEVICE.type == "cuda"):
            logits = self.model(**_tensors(self.inputs([window for window, _ in batch]))).float()
        lengths = torch.tensor([len(window.text) for window, _ in batch], device=DEVICE)
        padding = torch.arange(logits.shape[1], device=DEVICE) > lengths.unsqueeze(1)
        targets = torch.tensor([target for _, target in batch], device=DEVICE)
        self.optimizer.zero_grad()
        self.loss(logits.masked_fill(padding.unsqueeze(-1), -torch.inf), targets).backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 5)
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        if self.average:
            self.average.update_parameters(self.model)

    def _batches(self, examples: Iterable[Example], shuffler: random.Random) -> list[list[_Labelled]]:
        rows = [row for example in examples if (row := self._label(example, shuffler))]
        shuffler.shuffle(rows)
        batches = []
        for first in range(0, len(rows), self.batch * _SORTED_BATCHES):
            alike = sorted(rows[first : first + self.batch * _SORTED_BATCHES], key=lambda row: len(row.window.text))
            batches += [alike[start : start + self.batch] for start in range(0, len(alike), self.batch)]
        shuffler.shuffle(batches)
        return batches

    def _label(self, example: Example, chooser: random.Random) -> _Labelled | None:
        """One window that holds the whole answer, or any one when there is none."""
        rows = []
        for window in cut(self.tokenizer, example.question, example.text):
            starts, ends = window.text.offsets.T
            if not example.spans:
                rows.append(_Labelled(window, (0, 0)))
            elif starts[0] <= example.spans[0][0] and example.spans[0][1] <= ends[-1]:
                inside = np.flatnonzero((ends > example.spans[0][0]) & (starts < example.spans[0][1])) + 1
                rows += [_Labelled(window, (int(inside[0]), int(inside[-1])))] if len(inside) else []
        return chooser.choice(rows) if rows else None


def _tensors(inputs: Mapping[str, NDArray[Any]]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array).to(DEVICE) for name, array in inputs.items()}
