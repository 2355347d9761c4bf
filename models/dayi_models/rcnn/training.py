"""Distils an encoder into a student, and teaches its twins from labelled pairs."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from dayi_models.arrays import Floats, Ints
from dayi_models.batches import by_length, lengths_of, stacked
from dayi_models.descent import descend
from dayi_models.export import export_onnx
from dayi_models.progress import Progress
from dayi_models.rcnn.inference import STUDENT_FILE, TAUGHT_FILE, TWINS_FILE
from dayi_models.rcnn.labels import Labelled
from dayi_models.rcnn.network import Student, Twins
from dayi_models.rcnn.pieces import Pieces

_BATCH = 64
_PAIRS_SEEN = 260_000  # in all, as far as 2 to 4 passes allow


def distil(pieces: Pieces, texts: Sequence[Ints], vectors: Floats, epochs: int, report: Progress) -> Student:
    torch.manual_seed(0)
    random, student = np.random.default_rng(0), Student(vectors.shape[1])
    known, numbered = _renumbered(texts)
    table, targets = torch.from_numpy(pieces.embed(known)), torch.from_numpy(vectors)

    def losses() -> Iterator[Tensor]:
        for _ in range(epochs):
            for batch in by_length(lengths_of(texts), _BATCH, random):
                tokens, mask = map(torch.from_numpy, stacked(numbered, batch))
                yield 1 - (student(table[tokens], mask) * targets[batch]).sum(-1).mean()

    optimizer = torch.optim.AdamW(student.parameters(), 4e-3, weight_decay=0.05, fused=True)
    descend(losses(), epochs * math.ceil(len(texts) / _BATCH), [optimizer], partial(report, "Distilling the encoder"))
    return student


def teach(
    student: Student,
    pieces: Pieces,
    texts: Sequence[Ints],
    vectors: Floats,
    labelled: Labelled,
    folder: Path,
    report: Progress,
) -> None:
    """Saves the twins. The first of `texts` have `vectors`, which the student is kept close to."""
    random, twins = np.random.default_rng(0), Twins(student)
    known, numbered = _renumbered(texts)
    table = nn.Embedding.from_pretrained(torch.from_numpy(pieces.embed(known)), freeze=False, sparse=True)
    targets = torch.from_numpy(np.concatenate([vectors, np.zeros_like(vectors[:1])]))
    log_slope, midpoint = nn.Parameter(torch.tensor(2.5)), nn.Parameter(torch.tensor(0.7))
    lengths, epochs = lengths_of(texts), min(max(round(_PAIRS_SEEN / len(labelled.pairs)), 2), 4)

    def losses() -> Iterator[Tensor]:
        for _ in range(epochs):
            pairs = labelled.varied(random)
            for batch in by_length(lengths[pairs].max(1), _BATCH, random):
                tokens, mask = map(torch.from_numpy, stacked(numbered, pairs[batch]))
                distinct, places = tokens.unique(return_inverse=True)
                log_odds, cosine, found = twins(functional.embedding(places, table(distinct)), mask)
                labels = torch.from_numpy(labelled.labels[batch]).float()
                agreement = (found * targets[np.minimum(pairs[batch], len(vectors))]).sum()
                yield (
                    functional.binary_cross_entropy_with_logits(log_odds, labels)
                    + functional.binary_cross_entropy_with_logits(log_slope.exp() * (cosine - midpoint), labels)
                    - agreement / (int((pairs[batch] < len(vectors)).sum()) + 1)
                )

    optimizers = [
        torch.optim.AdamW([*twins.parameters(), log_slope, midpoint], 2e-3, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam(table.parameters(), 1e-2),
    ]
    steps = epochs * math.ceil(len(labelled.pairs) / _BATCH)
    descend(losses(), steps, optimizers, partial(report, "Learning from the pairs"))
    example = {"words": torch.ones(3, 2, 4, table.embedding_dim), "mask": torch.ones(3, 2, 4)}
    export_onnx(twins, example, ["log_odds", "cosine", "vectors"], folder / TWINS_FILE)
    np.savez(folder / TAUGHT_FILE, pieces=known, rows=table.weight.detach().half().numpy())


def save_student(student: Student, folder: Path) -> None:
    example = {"words": torch.ones(2, 3, student.narrow.in_features), "mask": torch.ones(2, 3)}
    export_onnx(student, example, ["vectors"], folder / STUDENT_FILE)


def _renumbered(texts: Sequence[Ints]) -> tuple[Ints, list[Ints]]:
    """The pieces that occur, and each text as places among them."""
    known, places = np.unique(np.concatenate(texts), return_inverse=True)
    return known, np.split(places, lengths_of(texts).cumsum()[:-1])
