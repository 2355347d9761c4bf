"""Skip-gram with negative sampling (Mikolov et al., 2013), with the paper's width and window."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from dayi_models.arrays import Ints
from dayi_models.batches import lengths_of
from dayi_models.descent import descend

WIDTH = 300
_WINDOW = 5
_NEGATIVES = 5
_SHARED_NEGATIVES = 64  # One draw serves a whole batch, which makes it one matrix product.
_BATCH = 8_192
_EPOCHS = 3


def train(texts: Sequence[Ints], vocabulary: int, report: Callable[[float], None]) -> Tensor:
    """A vector for each word."""
    random = np.random.default_rng(0)
    words, owners = np.concatenate(texts), np.repeat(np.arange(len(texts)), lengths_of(texts))
    noise = np.bincount(words, minlength=vocabulary) ** 0.75
    drawn = torch.from_numpy(random.choice(vocabulary, 1 << 20, p=noise / noise.sum()))
    centres, contexts = nn.Embedding(vocabulary, WIDTH, sparse=True), nn.Embedding(vocabulary, WIDTH, sparse=True)
    nn.init.normal_(centres.weight, std=0.01)
    nn.init.zeros_(contexts.weight)

    def neighbours() -> Iterator[Ints]:
        """As in the original, each word draws its window's size, so that near words count for more."""
        reach = random.integers(1, _WINDOW + 1, len(words))
        for gap in range(1, _WINDOW + 1):
            near = np.flatnonzero((owners[:-gap] == owners[gap:]) & (reach[:-gap] >= gap))
            yield from (np.c_[words[near], words[near + gap]], np.c_[words[near + gap], words[near]])

    pairs = np.concatenate(list(neighbours()))
    order = np.concatenate([random.permutation(len(pairs)) for _ in range(_EPOCHS)])
    starts = range(0, len(order), _BATCH)

    def losses() -> Iterator[Tensor]:
        for start in starts:
            centre, context = torch.from_numpy(pairs[order[start : start + _BATCH]]).T
            own, strangers = _rows(centres, centre), contexts(drawn[torch.randint(len(drawn), (_SHARED_NEGATIVES,))])
            near = functional.softplus(-(own * _rows(contexts, context)).sum(-1)).mean()
            yield near + _NEGATIVES * functional.softplus(own @ strangers.T).mean()

    descend(losses(), len(starts), [torch.optim.SparseAdam([centres.weight, contexts.weight], 1e-2)], report)
    return centres.weight.detach()


def _rows(table: nn.Embedding, words: Tensor) -> Tensor:
    distinct, places = words.unique(return_inverse=True)
    return functional.embedding(places, table(distinct))
