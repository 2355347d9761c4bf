"""Trains the network on a history's lessons, and keeps it only if it beats the prior on the latest ones."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from dayi_models.arrays import Ints
from dayi_models.descent import descend
from dayi_models.experts.lessons import Lesson
from dayi_models.experts.network import Expertise, Interest
from dayi_models.experts.ranking import EXPERTISE_FILE, INTEREST_FILE, prior_scores
from dayi_models.export import export_onnx
from dayi_models.progress import Progress

_EPOCHS = 3
_BATCH = 128
_CHECKED, _GAP = 4, 1  # lessons to check on, and those before them whose questions they may share


def train(lessons: Sequence[Lesson], folder: Path, report: Progress) -> None:
    taught, checked = lessons[: -_CHECKED - _GAP], lessons[-_CHECKED:]
    if not taught:
        return
    trial = _fit(taught, partial(report, "Trying the experts' network"))
    with torch.no_grad():
        gains = (
            _loss(*_untrained(one), one, every) - _loss(*trial, one, every)
            for one in checked
            if len(every := np.arange(len(one.questions)))
        )
        if sum(gains) <= 0:
            return
    interest, expertise = _fit(lessons, partial(report, "Training the experts' network"))
    first = lessons[0]
    export_onnx(interest, {"latest": torch.from_numpy(first.latest[:2])}, ["interest"], folder / INTEREST_FILE)
    example = {
        "question": torch.from_numpy(first.questions[:1]),
        "interest": torch.zeros(1, 2, interest.lstm.hidden_size),
        "standing": torch.zeros(1, 2, first.standing.shape[1]),
        "affinity": torch.zeros(1, 2, first.choices[0].affinity.shape[2]),
    }
    export_onnx(expertise, example, ["scores"], folder / EXPERTISE_FILE)


def _untrained(lesson: Lesson) -> tuple[Interest, Expertise]:
    torch.manual_seed(0)
    width = lesson.questions.shape[1]
    return Interest(width), Expertise(width, lesson.standing.shape[1], lesson.choices[0].affinity.shape[2])


def _fit(lessons: Sequence[Lesson], report: Callable[[float], None]) -> tuple[Interest, Expertise]:
    random, (interest, expertise) = np.random.default_rng(0), _untrained(lessons[0])
    batches = [
        (lesson, rows)
        for lesson in lessons
        for _ in range(_EPOCHS)
        for rows in np.array_split(random.permutation(len(lesson.questions)), math.ceil(len(lesson.questions) / _BATCH))
    ]
    losses: Iterator[Tensor] = (
        _loss(interest, expertise, *batches[place]) for place in random.permutation(len(batches))
    )
    optimizer = torch.optim.AdamW([*interest.parameters(), *expertise.parameters()], 5e-3, weight_decay=0.1)
    descend(losses, len(batches), [optimizer], report)
    return interest, expertise


def _loss(interest: Interest, expertise: Expertise, lesson: Lesson, rows: Ints) -> Tensor:
    states, questions = interest(torch.from_numpy(lesson.latest)), torch.from_numpy(lesson.questions[rows])
    losses = []
    for score, choice in enumerate(lesson.choices):
        people, affinity, offsets, credit = choice.of(rows)
        standing = lesson.standing[people]
        learnt = expertise(questions, states[people], torch.from_numpy(standing), torch.from_numpy(affinity))[
            ..., score
        ]
        scores = learnt + torch.from_numpy(prior_scores(standing, affinity)[..., score] + offsets)
        losses.append(-(scores.log_softmax(-1) * torch.from_numpy(credit)).sum() / len(rows))
    return torch.stack(losses).sum()
