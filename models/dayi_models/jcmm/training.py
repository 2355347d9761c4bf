"""Trains the classifier and the matching head together, on the classifier's own mistakes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from dayi_models.arrays import Floats, Hashes, Ints
from dayi_models.balance import head_starts
from dayi_models.centres import Centres
from dayi_models.jcmm.network import Jcmm, seeded_linear
from dayi_models.jcmm.recipe import Recipe
from dayi_models.text.terms import look_up

_MAX_VOCABULARY = 100_000
_MIN_STEPS = 100
_LEARNING_RATE = 0.01
_TERM_DROPOUT = 0.6
_IMITATION_WEIGHT = 15.0


class Trained(NamedTuple):
    model: Jcmm
    vocabulary: Hashes
    centres: Centres  # of the pooled phrasings


class _Bags:
    """Every phrasing's tokens, padded a batch at a time."""

    def __init__(self, recipe: Recipe, vocabulary: Hashes, tokens: Sequence[Hashes]) -> None:
        self._ids = [torch.from_numpy(look_up(vocabulary, row)) for row in tokens]
        self._weights = torch.tensor([recipe.weight(len(row)) for row in tokens]).unsqueeze(1)
        self._unknown = len(vocabulary)

    def __getitem__(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        ids = pad_sequence([self._ids[row] for row in rows.tolist()], batch_first=True, padding_value=self._unknown)
        return ids, self._weights[rows] * (ids != self._unknown)


def train(
    recipe: Recipe,
    tokens: Sequence[Hashes],
    owners: Ints,
    standards: Ints,
    vectors: Floats | None = None,
    on_progress: Callable[[float], None] = lambda _: None,
    fixed_logits: Tensor | None = None,
) -> Trained:
    """For each phrasing, `tokens` has its tokens, `owners` its entry (ascending), and `vectors` the encoder's vector.

    For each entry, `standards` has the row of its standard question.
    With another classifier's `fixed_logits` for the phrasings, the head trains on its mistakes instead.
    """
    random = torch.Generator().manual_seed(0)  # its own, since two models may train at once
    vocabulary = _commonest(tokens)
    bags = _Bags(recipe, vocabulary, tokens)
    labels, standard_rows = torch.from_numpy(owners), torch.from_numpy(standards)
    starts = 0 if recipe.published else head_starts(owners)
    model = Jcmm(len(vocabulary), len(standards), recipe.width, recipe.co_attention, random).train()
    imitator = seeded_linear(recipe.width, 1 if vectors is None else vectors.shape[1], random)

    batch_size = max(128, len(tokens) // 64)
    batches = [
        rows
        for _ in range(max(recipe.epochs, _MIN_STEPS * batch_size // max(len(tokens), batch_size)))
        for rows in torch.randperm(len(tokens), generator=random).tensor_split(-(-len(tokens) // batch_size))
    ]
    optimizer = torch.optim.Adam([*model.parameters(), *imitator.parameters()], _LEARNING_RATE, fused=True)
    # Sparse gradients add into this one buffer. A fresh dense one at each step would triple the time.
    model.embedding.weight.grad = torch.zeros_like(model.embedding.weight)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    for step, rows in enumerate(batches):
        ids, weights = bags[rows]
        if not recipe.published:
            weights = weights * (torch.rand(weights.shape, generator=random) > _TERM_DROPOUT) / (1 - _TERM_DROPOUT)
        pooled = model.pool(ids, weights)  # (batch, width)
        logits = model.classifier(pooled)  # (batch, entries)
        classification = functional.cross_entropy(logits + starts, labels[rows])
        if vectors is not None:
            imitation = functional.cosine_similarity(imitator(pooled), torch.from_numpy(vectors[rows.numpy()]))
            classification = classification + _IMITATION_WEIGHT * (1 - imitation.mean())

        ranking = logits if fixed_logits is None else fixed_logits[rows]
        candidates = standard_rows[with_mistakes(ranking, labels[rows], recipe.candidates)]  # (batch, n)
        if recipe.co_attention:
            ids, weights = (part.repeat_interleave(candidates.shape[1], 0) for part in (ids, weights))
            scores = model.match_bags(ids, weights, *bags[candidates.flatten()]).view_as(candidates)
        else:
            distinct, places = candidates.unique(return_inverse=True)
            scores = model.match(pooled.unsqueeze(1), functional.embedding(places, model.pool(*bags[distinct])))
        matching = -scores.log_softmax(1)[:, 0].mean()

        optimizer.zero_grad(set_to_none=False)
        (recipe.beta * classification + (1 - recipe.beta) * matching).backward()
        optimizer.step()
        schedule.step()
        on_progress((step + 1) / len(batches))

    with torch.no_grad():
        pooled = torch.cat([model.pool(*bags[rows]) for rows in torch.arange(len(tokens)).split(batch_size)])
    return Trained(model.eval(), vocabulary, Centres.fit(pooled.numpy(), np.bincount(owners)))


def with_mistakes(logits: Tensor, labels: Tensor, count: int) -> Tensor:
    """The right entry, then the wrong ones that the classifier likes best."""
    favoured = logits.detach().scatter(1, labels.unsqueeze(1), torch.inf)
    return favoured.topk(min(count, logits.shape[1])).indices


def _commonest(tokens: Sequence[Hashes]) -> Hashes:
    hashes, counts = np.unique(np.concatenate(tokens), return_counts=True)
    return np.sort(hashes[np.argsort(-counts, kind="stable")[:_MAX_VOCABULARY]])
