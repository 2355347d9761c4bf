"""Triton's Python backend runs a copy of this file, in an environment that has only NumPy and ONNX Runtime."""

import json
import os
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
import triton_python_backend_utils as triton


class TritonPythonModel:
    def initialize(self, arguments: dict[str, str]) -> None:
        config = json.loads(arguments["model_config"])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        parameters = {name: value["string_value"] for name, value in config["parameters"].items()}
        self._session = onnxruntime.InferenceSession(
            Path(__file__).with_name(parameters["network"]),
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=[parameters["disabled_optimizer"]],
        )
        self._outputs = [output["name"] for output in config["output"]]

    def execute(self, requests: list[Any]) -> list[Any]:
        return [self._respond({tensor.name(): tensor.as_numpy() for tensor in one.inputs()}) for one in requests]

    def _respond(self, inputs: dict[str, Any]) -> Any:
        try:
            outputs = self._apart(inputs) if "call" in inputs else self._session.run(self._outputs, inputs)
        except Exception as error:  # One request must not fail those that were batched with it.
            return triton.InferenceResponse(error=triton.TritonError(type(error).__name__))
        return triton.InferenceResponse(list(map(triton.Tensor, self._outputs, outputs)))

    def _apart(self, inputs: dict[str, Any]) -> list[Any]:
        """int8 takes its scale from the whole batch, so each call runs alone and unpadded, as in one process."""
        call, found = inputs.pop("call")[:, 0], []
        for number in np.unique(call):
            rows = {name: array[call == number] for name, array in inputs.items()}
            if "mask" in rows:
                length = rows["mask"].sum(1).max()
                rows = {name: array[:, :length] for name, array in rows.items()}
            found.append(self._session.run(self._outputs, rows))
        return [np.concatenate(parts) for parts in zip(*found, strict=True)]
