"""The one way that a network is run: an ONNX file, named inputs, and outputs in order."""

import os
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from numpy.typing import NDArray


class Network(Protocol):
    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]: ...


class OnnxNetwork:
    """Runs in this process, on the CPU. Several threads may call it at once."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # Idle threads would otherwise spin on the cores that the gateway needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._inputs = [input.name for input in self._session.get_inputs()]
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """The exporter drops an input that a model does not use, so such an input is not passed on."""
        outputs: list[NDArray[Any]] = self._session.run(self._outputs, {name: inputs[name] for name in self._inputs})
        return outputs


class ElasticNetwork:
    """Gives a lone caller two cores, which is quicker, and overlapping callers one each, which serves more."""

    def __init__(self, path: Path) -> None:
        self._narrow = OnnxNetwork(path)
        self._wide = OnnxNetwork(path, min(2, os.cpu_count() or 1))
        self._first_caller = threading.Lock()
        self._crowded_until = 0.0

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        if not self._first_caller.acquire(blocking=False):
            self._crowded_until = time.monotonic() + 0.5
            return self._narrow.run(inputs)
        try:
            return (self._narrow if time.monotonic() < self._crowded_until else self._wide).run(inputs)
        finally:
            self._first_caller.release()
