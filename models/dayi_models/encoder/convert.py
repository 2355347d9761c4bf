"""Converts a Hugging Face encoder to int8 ONNX, once, into the cache."""

import json
import logging
import shutil
import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers
from filelock import FileLock
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from tqdm.auto import tqdm

from dayi_models.arrays import Floats
from dayi_models.encoder.catalog import cache_folder
from dayi_models.encoder.encoder import FLOOR_FILE, NETWORK_FILE, TOKENIZER_FILE, Encoder
from dayi_models.errors import ModelError
from dayi_models.export import export_onnx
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
    folder = cache_folder(encoder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                converted = Path(scratch, "converted")
                converted.mkdir()
                source = fetch(encoder, report)
                report("Converting the encoder", 0)
                _convert(source, converted)
                report("Converting the encoder", 1)
                converted.rename(folder)
    return folder


def fetch(encoder: str, report: Progress) -> Path:
    if Path(encoder).is_dir():
        return Path(encoder)

    class Bar(tqdm):  # type: ignore[type-arg]
        def display(self, *_: object, **__: object) -> None:
            if self.unit == "B" and self.total:
                report("Downloading the encoder", self.n / self.total)

    try:
        files = ["*.json", "vocab.txt", "model.safetensors"]
        return Path(snapshot_download(encoder, allow_patterns=files, tqdm_class=Bar))
    except Exception as error:  # The hub client passes on the errors of its transport, which it may change.
        raise ModelError(
            f"Could not download the encoder {encoder} from the model hub ({type(error).__name__}). "
            "Check the name and the network, or set DAYI_ENCODER to a folder that holds the model, "
            "or set DAYI_MODEL=jcmm, which needs no download."
        ) from error


def _convert(source: Path, folder: Path) -> None:
    full = folder.parent / "fp32.onnx"
    expected = export_fp32(source, full, folder / TOKENIZER_FILE)
    unrelated = (expected @ expected.T)[np.triu_indices(len(expected), 1)]
    (folder / FLOOR_FILE).write_text(str(np.median(unrelated)))

    _quantize(full, folder / NETWORK_FILE)
    if np.vecdot(list(map(Encoder(folder).encode, _SAMPLES)), expected).mean() < _LEAST_AGREEMENT:
        (folder / f"{NETWORK_FILE}.data").unlink()
        shutil.move(full, folder / NETWORK_FILE)


def export_fp32(source: Path, network_file: Path, tokenizer_file: Path) -> Floats:
    """Returns PyTorch's vectors for the samples."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model = _SentenceVectors(source).eval()
        tokenizer = transformers.AutoTokenizer.from_pretrained(source).backend_tokenizer
    except (OSError, ValueError) as error:
        raise ModelError(f"{source} is not an encoder with safetensors weights: {error}") from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    tokenizer.save(str(tokenizer_file))

    samples = [torch.tensor([tokenizer.encode(text).ids]) for text in _SAMPLES]
    with torch.no_grad():
        expected = np.concatenate([model(ids, torch.ones_like(ids)).numpy() for ids in samples])

    # The traced example has padding, so that the exporter keeps the mask.
    ids = samples[0].repeat(2, 1)
    mask = torch.ones_like(ids)
    mask[1, -1] = 0
    export_onnx(model, {"ids": ids, "mask": mask}, ["vector"], network_file)
    return expected


def _quantize(source: Path, target: Path) -> None:
    logging.disable(logging.WARNING)  # The quantiser gives advice through the root logger.
    # Without reduce_range, int8 saturates silently on CPUs that lack VNNI.
    quantize_dynamic(
        source,
        target,
        op_types_to_quantize=["MatMul", "Gather"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,
        use_external_data_format=True,  # which is mapped into memory, so only the rows in use are loaded
    )
    logging.disable(logging.NOTSET)
    shutil.copymode(target, f"{target}.data")  # onnx makes it private to its owner.
