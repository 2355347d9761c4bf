"""A Hugging Face encoder in PyTorch, to convert, to tune or to teach with."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from torch import Tensor

from dayi_models.arrays import Floats, Ints
from dayi_models.batches import by_length, lengths_of, stacked
from dayi_models.errors import ModelError
from dayi_models.export import export_onnx
from dayi_models.pretrained import load_tokenizer

_MAX_TOKENS = 128
_BATCH = 64


class SentenceVectors(torch.nn.Module):
    def __init__(self, source: Path) -> None:
        super().__init__()
        try:
            self.transformer = transformers.AutoModel.from_pretrained(
                source, attn_implementation="eager", dtype=torch.float32, use_safetensors=True
            )
            self.tokenizer = load_tokenizer(source)
        except (OSError, ValueError) as error:
            raise ModelError(f"{source} is not an encoder with safetensors weights: {error}") from error
        self.tokenizer.enable_truncation(_MAX_TOKENS)
        pooling = source / "1_Pooling" / "config.json"
        self.first_token = pooling.exists() and json.loads(pooling.read_bytes()).get("pooling_mode_cls_token")
        self.eval()

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states = self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state  # (texts, tokens, d)
        pooled = states[:, 0] if self.first_token else (states * mask.unsqueeze(-1)).sum(1)  # (texts, d)
        return torch.nn.functional.normalize(pooled, dim=-1)

    def tokenize(self, texts: Sequence[str]) -> list[Ints]:
        return [np.array(self.tokenizer.encode(text).ids) for text in texts]

    def of_batch(self, texts: Sequence[Ints], places: Ints) -> Tensor:
        ids, mask = map(torch.from_numpy, stacked(texts, places))
        return self.forward(ids, mask.long())

    @torch.no_grad()
    def encode_all(self, texts: Sequence[str], on_progress: Callable[[float], None] = lambda _: None) -> Floats:
        tokens, vectors = self.tokenize(texts), np.zeros((len(texts), self.transformer.config.hidden_size), np.float32)
        batches = by_length(lengths_of(tokens), _BATCH)
        for done, places in enumerate(batches, 1):
            vectors[places] = self.of_batch(tokens, places).numpy()
            on_progress(done / len(batches))
        return vectors

    def export(self, file: Path) -> None:
        """As fp32. The traced example has padding, so that the exporter keeps the mask."""
        ids = torch.from_numpy(self.tokenize(["where is my parcel?"])[0]).repeat(2, 1)
        mask = torch.ones_like(ids)
        mask[1, -1] = 0
        export_onnx(self, {"ids": ids, "mask": mask}, ["vector"], file)
