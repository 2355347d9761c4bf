"""The default reader: the paper's start and end tags on a pretrained transformer, with low-rank adapters."""

from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor, nn


class _Adapted(nn.Module):
    """A frozen layer, plus a trained product of two thin matrices (LoRA: Hu et al., 2021)."""

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer = layer
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)

    def forward(self, states: Tensor) -> Tensor:
        return torch.add(self.layer(states), states @ self.down.T @ self.up.T)

    def merged(self) -> nn.Linear:
        self.layer.weight.data += (self.up @ self.down).data
        return self.layer


class TransformerReader(nn.Module):
    """Any extractive model from the hub. `adapt` makes it trainable as Dayi's own."""

    def __init__(self, source: Path, layers: int | None = None) -> None:
        super().__init__()
        first_layers: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
        self.transformer, loaded = transformers.AutoModelForQuestionAnswering.from_pretrained(
            source, dtype=torch.float32, use_safetensors=True, output_loading_info=True, **first_layers
        )
        self.has_trained_head = not loaded["missing_keys"]
        self.mark = nn.Parameter(torch.zeros(self.transformer.get_input_embeddings().embedding_dim))

    def adapt(self, rank: int) -> None:
        """Freezes the pretrained matrices. The head, the norms, the biases and the adapters are left to train."""
        encoder = self.transformer.base_model
        for weight in encoder.parameters():
            weight.requires_grad = weight.dim() == 1
        for name, module in list(encoder.named_modules()):
            if isinstance(module, nn.Linear):
                encoder.set_submodule(name, _Adapted(module, rank))

    def adapter(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def merge(self) -> None:
        """Folds the adapters into the matrices, so that they cost nothing when reading."""
        for name, module in list(self.named_modules()):
            if isinstance(module, _Adapted):
                self.set_submodule(name, module.merged())

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor, marks: Tensor, places: Tensor) -> Tensor:
        embedded = self.transformer.get_input_embeddings()(ids) + marks.unsqueeze(-1) * self.mark  # (batch, tokens, d)
        segments = {"token_type_ids": types} if getattr(self.transformer.config, "type_vocab_size", 0) > 1 else {}
        tags = self.transformer(inputs_embeds=embedded, attention_mask=mask, **segments)
        logits = [tags.start_logits.gather(1, places), tags.end_logits.gather(1, places)]  # (batch, 1 + text) each
        return torch.stack(logits, -1)
