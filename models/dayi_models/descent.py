"""The loop that trains a network."""

from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor


def descend(
    losses: Iterator[Tensor], steps: int, optimizers: Sequence[torch.optim.Optimizer], report: Callable[[float], None]
) -> None:
    """The rate rises over the first twentieth of the steps, and then falls to nothing."""

    def share(step: int) -> float:
        return min(20 * (step + 1) / steps, 1 - step / steps)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimizer, share) for optimizer in optimizers]
    for step, loss in enumerate(losses, 1):
        loss.backward()
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        report(step / steps)
