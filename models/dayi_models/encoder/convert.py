"""Converts a Hugging Face encoder to int8 ONNX, once, into the cache."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from dayi_models.encoder.catalog import FILES, cache_folder
from dayi_models.encoder.encoder import EMBEDDINGS_FILE, FLOOR_FILE, NETWORK_FILE, TOKENIZER_FILE, Encoder
from dayi_models.encoder.network import SentenceVectors
from dayi_models.pretrained import fetch, fill_once, quantize
from dayi_models.progress import Progress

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


def prepare(encoder: str, report: Progress) -> Path:
    """The folder of the converted encoder, downloading and converting it if it is missing or damaged."""
    return fill_once(
        cache_folder(encoder), FILES, lambda folder: _convert(fetch(encoder, "encoder", report), folder, report)
    )


def _convert(source: Path, folder: Path, report: Progress) -> None:
    report("Converting the encoder", 0)
    network = SentenceVectors(source)
    network.tokenizer.save(str(folder / TOKENIZER_FILE))
    embeddings = network.transformer.get_input_embeddings().weight.detach()
    np.save(folder / EMBEDDINGS_FILE, torch.nn.functional.layer_norm(embeddings, embeddings.shape[1:]).half().numpy())
    vectors = network.encode_all(_SAMPLES)
    (folder / FLOOR_FILE).write_text(str(np.median((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)])))
    save_network(network, folder / NETWORK_FILE, lambda: Encoder(folder))
    report("Converting the encoder", 1)


def save_network(network: SentenceVectors, file: Path, load: Callable[[], Encoder]) -> None:
    """As int8, if the encoder that `load` then gives is true to the network."""
    expected, full = network.encode_all(_SAMPLES), file.parent.with_name("fp32.onnx")
    network.export(full)
    quantize(full, file, lambda: bool(np.vecdot(load().encode_each(_SAMPLES), expected).mean() >= _LEAST_AGREEMENT))
    full.unlink(missing_ok=True)
