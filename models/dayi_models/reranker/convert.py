"""Converts a Hugging Face cross-encoder to int8 ONNX, once, into the cache."""

from pathlib import Path

import numpy as np
import torch
import transformers
from torch import Tensor

from dayi_models.errors import ModelError
from dayi_models.export import export_onnx
from dayi_models.pretrained import fetch, fill_once, load_tokenizer, quantize
from dayi_models.progress import Progress
from dayi_models.reranker.catalog import FILES, cache_folder
from dayi_models.reranker.reranker import NETWORK_FILE, TOKENIZER_FILE, Reranker, inputs_of

_MAX_TOKENS = 192
_LEAST_CORRELATION = 0.98
_QUESTIONS = "when does the shop open", "who pays the postage?", "my lid is cracked"
_PASSAGES = "It opens at nine on weekdays.", "We pay the postage on faulty goods.", "A broken lid is replaced once."


class CrossEncoder(torch.nn.Module):
    def __init__(self, source: Path) -> None:
        super().__init__()
        self.transformer = transformers.AutoModelForSequenceClassification.from_pretrained(
            source, attn_implementation="eager", dtype=torch.float32, use_safetensors=True
        )
        self.eval()

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor) -> Tensor:
        logits: Tensor = self.transformer(input_ids=ids, attention_mask=mask, token_type_ids=types).logits  # (pairs, 1)
        return logits


def prepare(reranker: str, report: Progress) -> Path:
    """The folder of the converted cross-encoder, downloading and converting it if it is not there yet."""
    return fill_once(
        cache_folder(reranker), FILES, lambda folder: _convert(fetch(reranker, "reranker", report), folder, report)
    )


def _convert(source: Path, folder: Path, report: Progress) -> None:
    report("Converting the reranker", 0)
    try:
        network, tokenizer = CrossEncoder(source), load_tokenizer(source)
    except (OSError, ValueError) as error:
        raise ModelError(f"{source} is not a cross-encoder with safetensors weights: {error}") from error
    tokenizer.enable_truncation(_MAX_TOKENS)
    tokenizer.save(str(folder / TOKENIZER_FILE))
    samples = [
        {name: torch.from_numpy(array) for name, array in inputs_of(tokenizer, question, passage).items()}
        for question in _QUESTIONS
        for passage in _PASSAGES
    ]
    with torch.no_grad():
        expected = [float(network(**sample)) for sample in samples]
    padded = {name: row.repeat(2, 1) for name, row in samples[0].items()}
    padded["mask"][1, -1] = 0  # so that the exporter keeps the mask
    export_onnx(network, padded, ["logits"], full := folder.parent / "fp32.onnx")

    def is_faithful() -> bool:
        reranker = Reranker(folder)
        found = [score for question in _QUESTIONS for score in reranker.scores(question, _PASSAGES)]
        return bool(np.corrcoef(found, expected)[0, 1] >= _LEAST_CORRELATION)

    quantize(full, folder / NETWORK_FILE, is_faithful)
    report("Converting the reranker", 1)
