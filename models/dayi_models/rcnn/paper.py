"""The paper's recipe: nothing pretrained, and the cosine fitted to the label by mean squared error."""

import tempfile
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from dayi_models.arrays import Floats, Ints, Mask
from dayi_models.batches import by_length, lengths_of, stacked
from dayi_models.export import export_onnx
from dayi_models.progress import Progress
from dayi_models.rcnn import word2vec
from dayi_models.rcnn.network import Rcnn
from dayi_models.rcnn.preprocessing import Speller, without_stop_words, words_of
from dayi_models.runtime import OnnxNetwork
from dayi_models.text.normalize import fold

EPOCHS = 6
_HIDDEN = 256
_FILTERS = 128
_BATCH = 512
_RATE = 0.01
_PARTS = 8  # A batch is worked through in parts of like length, which spares most of its padding.

Pair = tuple[str, str, bool]


def train_and_test(taught: Sequence[Pair], tested: Sequence[Pair], epochs: int, report: Progress) -> dict[str, float]:
    """The scores, in percent, of the network as ONNX. A cosine over a half is a duplicate."""
    torch.manual_seed(0)
    texts, vocabulary = _numbered([text for a, b, _ in (*taught, *tested) for text in (a, b)], 2 * len(taught))
    table = word2vec.train(texts[: 2 * len(taught)], vocabulary, partial(report, "Training word2vec"))
    pairs, labels = np.arange(len(texts)).reshape(-1, 2), np.array([label for *_, label in (*taught, *tested)])
    network = _train(table, texts, pairs[: len(taught)], labels, epochs, report)
    said, right = _cosines(network, table.numpy(), texts, pairs[len(taught) :]) > 0.5, labels[len(taught) :]
    return {
        "accuracy": float(100 * np.mean(said == right)),
        "f1": float(200 * np.sum(said & right) / max(1, int(said.sum() + right.sum()))),
    }


def _numbered(raw: Sequence[str], taught: int) -> tuple[list[Ints], int]:
    """Only the first `taught` texts shape the speller and the vocabulary. Any other word is 0."""
    split = [words_of(fold(text)) for text in raw]
    mend = cache(Speller(split[:taught]).mend)
    texts = [without_stop_words(list(map(mend, words))) for words in split]
    numbers = {word: number for number, word in enumerate(sorted(set().union(*texts[:taught])), 1)}
    return [np.array([numbers.get(word, 0) for word in words] or [0]) for words in texts], len(numbers) + 1


def _train(
    table: torch.Tensor, texts: Sequence[Ints], pairs: Ints, labels: Mask, epochs: int, report: Progress
) -> Rcnn:
    network, random, lengths = Rcnn(word2vec.WIDTH, _HIDDEN, _FILTERS), np.random.default_rng(0), lengths_of(texts)
    optimizer = torch.optim.Adam(network.parameters(), _RATE)
    orders = [random.permutation(len(pairs)) for _ in range(epochs)]
    batches = [order[start : start + _BATCH] for order in orders for start in range(0, len(order), _BATCH)]
    for step, batch in enumerate(batches, 1):
        questions = pairs[batch].ravel()
        parts, found = by_length(lengths[questions], 2 * _BATCH // _PARTS), []
        for part in parts:
            tokens, mask = map(torch.from_numpy, stacked(texts, questions[part]))
            found.append(network(table[tokens], mask))
        vectors = torch.cat(found)[np.concatenate(parts).argsort()]
        cosines = (vectors[::2] * vectors[1::2]).sum(-1)
        functional.mse_loss(cosines, torch.from_numpy(labels[batch]).float()).backward()
        optimizer.step()
        optimizer.zero_grad()
        report("Training the RCNN", step / len(batches))
    return network


def _cosines(network: Rcnn, table: Floats, texts: Sequence[Ints], pairs: Ints) -> Floats:
    cosines = np.zeros(len(pairs), np.float32)
    with tempfile.TemporaryDirectory() as folder:
        example = {"words": torch.ones(2, 3, word2vec.WIDTH), "mask": torch.ones(2, 3)}
        export_onnx(network, example, ["vectors"], Path(folder, "rcnn.onnx"))
        exported = OnnxNetwork(Path(folder, "rcnn.onnx"), torch.get_num_threads())
    for batch in by_length(lengths_of(texts)[pairs].max(1), _BATCH // _PARTS):
        tokens, mask = stacked(texts, pairs[batch].ravel())
        [vectors] = exported.run({"words": table[tokens], "mask": mask})
        cosines[batch] = np.vecdot(vectors[::2], vectors[1::2])
    return cosines
