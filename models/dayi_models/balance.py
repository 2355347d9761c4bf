"""Keeps a network from favouring an entry for its many phrasings, which say little of how often it is asked for."""

import numpy as np
import torch
from torch import Tensor

from dayi_models.arrays import Ints

_SMOOTHING = 3


def head_starts(owners: Ints) -> Tensor:
    """For each entry. Added to the logits in training alone, it accounts for size, so the weights need not."""
    return torch.from_numpy(np.log(np.bincount(owners) + _SMOOTHING, dtype=np.float32))
