"""Saves a trained model as two ONNX files, since two services run its two halves."""

import copy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from dayi_models.centres import Centres
from dayi_models.export import export_onnx
from dayi_models.jcmm.inference import CLASSIFIER_FILE, HEAD_FILE, PROPOSALS, VOCABULARY_FILE, Prediction
from dayi_models.jcmm.network import Jcmm
from dayi_models.jcmm.training import Trained


class _Classify(nn.Module):
    def __init__(self, model: Jcmm, centres: Centres) -> None:
        super().__init__()
        self.model = model
        self.origin, self.whitening, self.directions = map(torch.from_numpy, centres)

    def forward(self, ids: Tensor, weights: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        pooled = self.model.pool(ids, weights)  # (texts, width)
        logits = self.model.classifier(pooled)  # (texts, entries)
        best = logits.topk(min(PROPOSALS, self.model.classifier.out_features))
        total = logits.logsumexp(1, keepdim=True)  # (texts, 1)
        whitened = functional.normalize((pooled - self.origin) @ self.whitening)  # (texts, width)
        centre = (whitened * functional.embedding(best.indices[:, 0], self.directions)).sum(1)  # (texts,)
        return best.indices, best.values - total, total[:, 0] - logits.mean(1), centre


class _Match(nn.Module):
    def __init__(self, model: Jcmm) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Tensor, weights: Tensor, standard_ids: Tensor, standard_weights: Tensor) -> Tensor:
        return self.model.match_bags(ids, weights, standard_ids, standard_weights)


def save(trained: Trained, folder: Path) -> None:
    model, vocabulary, centres = trained
    model = copy.deepcopy(model)
    model.embedding.half()  # It is nearly all of the model's size.
    np.save(folder / VOCABULARY_FILE, vocabulary)
    question = {"ids": torch.zeros(1, 3, dtype=torch.int64), "weights": torch.ones(1, 3)}
    standards = {"standard_ids": torch.zeros(2, 4, dtype=torch.int64), "standard_weights": torch.ones(2, 4)}
    export_onnx(_Classify(model, centres), question, list(Prediction._fields), folder / CLASSIFIER_FILE)
    export_onnx(_Match(model), question | standards, ["scores"], folder / HEAD_FILE)
