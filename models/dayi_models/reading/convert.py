"""Converts an adapter with its base, or any extractive model, to int8 ONNX, once, into the cache."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

from dayi_models.errors import ModelError
from dayi_models.export import export_onnx
from dayi_models.pretrained import fetch, fill_once, load_tokenizer, quantize
from dayi_models.progress import Progress
from dayi_models.reading.catalog import FILES, folder_of, is_ready
from dayi_models.reading.inputs import TransformerInputs
from dayi_models.reading.network import TransformerReader
from dayi_models.reading.reader import (
    ADAPTER_FILE,
    DESCRIPTION_FILE,
    NETWORK_FILE,
    TOKENIZER_FILE,
    UNFITTED,
    Description,
)
from dayi_models.reading.windows import cut
from dayi_models.runtime import OnnxNetwork

_LEAST_CORRELATION = 0.95
_SAMPLES = (
    ("When does the shop open?", "The shop is in Mill Lane. It opens at nine on weekdays, and stays shut on Sundays."),
    ("who pays the postage", "Goods can be sent back within 30 days. We pay the postage when they are faulty."),
    ("How heavy is the lid?", "The pot holds two litres and weighs 900 grams. Its glass lid weighs 150 grams."),
    ("保修期多久", "整机保修期为两年，滤芯不在保修范围内。The warranty lasts two years."),
)


def prepare(reader: str, report: Progress) -> Path:
    """The folder of the converted reader, downloading and converting it if it is missing or damaged."""
    folder = folder_of(reader)
    return folder if is_ready(reader) else fill_once(folder, FILES, lambda empty: _convert(reader, empty, report))


def _convert(reader: str, folder: Path, report: Progress) -> None:
    is_adapter = Path(reader, DESCRIPTION_FILE).exists()
    description = Description.load(Path(reader)) if is_adapter else Description("transformer", UNFITTED, reader)
    source = fetch(description.base, "reader", report)
    report("Converting the reader", 0)
    try:
        tokenizer, model = load_tokenizer(source), TransformerReader(source, description.layers)
    except (OSError, ValueError) as error:
        raise ModelError(f"{description.base} is not an extractive model with safetensors weights: {error}") from error
    if is_adapter:
        model.adapt(description.rank)
        adapter = load_file(Path(reader, ADAPTER_FILE))
        for name, weight in model.adapter().items():
            weight.data = adapter[name].float()
        model.merge()
    elif not model.has_trained_head:
        raise ModelError(f"{reader} was not trained for extractive question answering, so it cannot be the reader.")
    tokenizer.save(str(folder / TOKENIZER_FILE))
    description.save(folder)

    inputs, windows = TransformerInputs(tokenizer), [cut(tokenizer, *sample)[0] for sample in _SAMPLES]
    model.transformer.set_attn_implementation("eager")  # The other kind is exported with a slow guard against NaN.
    # The traced example has padding, so that the exporter keeps the mask.
    padded = {name: torch.from_numpy(array) for name, array in inputs(windows).items()}
    export_onnx(model, padded, ["logits"], full := folder.parent / "fp32.onnx")
    with torch.no_grad():
        expected = [row[: 1 + len(window.text)].numpy() for row, window in zip(model(**padded), windows, strict=True)]

    def is_faithful() -> bool:
        network = OnnxNetwork(folder / NETWORK_FILE)
        found = [network.run(inputs([window]))[0][0] for window in windows]
        return bool(
            np.corrcoef(np.concatenate(found, None), np.concatenate(expected, None))[0, 1] >= _LEAST_CORRELATION
        )

    quantize(full, folder / NETWORK_FILE, is_faithful)
    report("Converting the reader", 1)
