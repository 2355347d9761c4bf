"""Writes a PyTorch module as an ONNX file."""

import warnings
from collections.abc import Mapping
from pathlib import Path

import torch


def export_onnx(module: torch.nn.Module, example: Mapping[str, torch.Tensor], outputs: list[str], path: Path) -> None:
    """Every axis of every input may vary at run time."""
    axes = {name: {axis: f"{name}_{axis}" for axis in range(value.dim())} for name, value in example.items()}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(example.values()),
            path,
            input_names=list(example),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            # Deprecated, but the default one takes 5 s against 1.4 on MiniLM, which is over a tenth of a first start.
            dynamo=False,
        )
