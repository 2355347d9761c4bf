"""Saves a trained model as two ONNX files, since two services run its two halves."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from dayi_models.arrays import Hashes
from dayi_models.export import export_onnx
from dayi_models.jcmm.inference import CLASSIFIER_FILE, HEAD_FILE, PROPOSALS, VOCABULARY_FILE
from dayi_models.jcmm.network import Jcmm


class _Classify(nn.Module):
    def __init__(self, model: Jcmm) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Tensor, weights: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        logits = self.model.classifier(self.model.pool(ids, weights))  # (texts, entries)
        best = logits.topk(min(PROPOSALS, self.model.classifier.out_features))
        total = logits.logsumexp(1, keepdim=True)  # (texts, 1)
        return best.indices, best.values - total, total - logits.mean(1, keepdim=True)


class _Match(nn.Module):
    def __init__(self, model: Jcmm) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Tensor, weights: Tensor, standard_ids: Tensor, standard_weights: Tensor) -> Tensor:
        return self.model.match_bags(ids, weights, standard_ids, standard_weights)


def save(model: Jcmm, vocabulary: Hashes, folder: Path) -> None:
    np.save(folder / VOCABULARY_FILE, vocabulary)
    question = {"ids": torch.zeros(1, 3, dtype=torch.int64), "weights": torch.ones(1, 3)}
    standards = {"standard_ids": torch.zeros(2, 4, dtype=torch.int64), "standard_weights": torch.ones(2, 4)}
    export_onnx(_Classify(model), question, ["entries", "log_probabilities", "energy"], folder / CLASSIFIER_FILE)
    export_onnx(_Match(model), question | standards, ["scores"], folder / HEAD_FILE)
