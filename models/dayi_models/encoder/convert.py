"""Converts a Hugging Face encoder to int8 ONNX, once, into the cache."""

import json
from pathlib import Path

import numpy as np
import torch
import transformers

from dayi_models.arrays import Floats
from dayi_models.encoder.catalog import cache_folder
from dayi_models.encoder.encoder import EMBEDDINGS_FILE, FLOOR_FILE, NETWORK_FILE, TOKENIZER_FILE, Encoder
from dayi_models.errors import ModelError
from dayi_models.export import export_onnx
from dayi_models.pretrained import fetch, fill_once, load_tokenizer, quantize
from dayi_models.progress import Progress

_MAX_TOKENS = 128
_LEAST_AGREEMENT = 0.97
_SAMPLES = (
    "where is my parcel?",
    "i was charged twice for one order and would like one of the payments back",
    "how long does the warranty on a kettle last",
    "我的快递到哪里了",
    "下单以后还能不能修改收货地址",
    "can i return a gift without the receipt?",
    "the app closes whenever i try to sign in",
    "which cards do you take",
    "is the shop open on sundays and public holidays?",
    "please delete my account and all of my data",
    "do you sell spare lids",
    "what is the difference between the two plans",
)


class _SentenceVectors(torch.nn.Module):
    def __init__(self, source: Path) -> None:
        super().__init__()
        self.transformer = transformers.AutoModel.from_pretrained(
            source, attn_implementation="eager", dtype=torch.float32, use_safetensors=True
        )
        pooling = source / "1_Pooling" / "config.json"
        self.first_token = pooling.exists() and json.loads(pooling.read_bytes()).get("pooling_mode_cls_token")

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states = self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state  # (texts, tokens, d)
        pooled = states[:, 0] if self.first_token else (states * mask.unsqueeze(-1)).sum(1)  # (texts, d)
        return torch.nn.functional.normalize(pooled, dim=-1)


def prepare(encoder: str, report: Progress) -> Path:
    """The folder of the converted encoder, downloading and converting it if it is not there yet."""
    return fill_once(cache_folder(encoder), lambda folder: _convert(fetch(encoder, "encoder", report), folder, report))


def _convert(source: Path, folder: Path, report: Progress) -> None:
    report("Converting the encoder", 0)
    full = folder.parent / "fp32.onnx"
    expected = export_fp32(source, full, folder / TOKENIZER_FILE)
    unrelated = (expected @ expected.T)[np.triu_indices(len(expected), 1)]
    (folder / FLOOR_FILE).write_text(str(np.median(unrelated)))

    def is_faithful() -> bool:
        return bool(np.vecdot(list(map(Encoder(folder).encode, _SAMPLES)), expected).mean() >= _LEAST_AGREEMENT)

    quantize(full, folder / NETWORK_FILE, is_faithful)
    report("Converting the encoder", 1)


def export_fp32(source: Path, network_file: Path, tokenizer_file: Path) -> Floats:
    """Returns PyTorch's vectors for the samples."""
    try:
        model = _SentenceVectors(source).eval()
        tokenizer = load_tokenizer(source)
    except (OSError, ValueError) as error:
        raise ModelError(f"{source} is not an encoder with safetensors weights: {error}") from error
    tokenizer.enable_truncation(_MAX_TOKENS)
    tokenizer.save(str(tokenizer_file))
    embeddings = model.transformer.get_input_embeddings().weight.detach()
    standardised = torch.nn.functional.layer_norm(embeddings, embeddings.shape[1:])
    np.save(tokenizer_file.with_name(EMBEDDINGS_FILE), standardised.half().numpy())

    samples = [torch.tensor([tokenizer.encode(text).ids]) for text in _SAMPLES]
    with torch.no_grad():
        expected = np.concatenate([model(ids, torch.ones_like(ids)).numpy() for ids in samples])

    # The traced example has padding, so that the exporter keeps the mask.
    ids = samples[0].repeat(2, 1)
    mask = torch.ones_like(ids)
    mask[1, -1] = 0
    export_onnx(model, {"ids": ids, "mask": mask}, ["vector"], network_file)
    return expected
