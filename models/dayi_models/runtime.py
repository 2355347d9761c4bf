"""The one way that a network is run: an ONNX file, named inputs, and outputs in order."""

import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import NDArray

Inputs = Mapping[str, NDArray[Any]]
Outputs = list[NDArray[Any]]

# On a question's few tokens, the fused layer norm is slower than the two steps that it replaces.
SLOWER_FUSION = "SkipLayerNormFusion"


class Network:
    def run(self, inputs: Inputs) -> Outputs:
        raise NotImplementedError

    def run_all(self, calls: Sequence[Inputs]) -> list[Outputs]:
        """A model server takes them in one trip."""
        return [self.run(inputs) for inputs in calls]


class NetworkFile(NamedTuple):
    path: Path
    # How many rows a server may run at once. Give it when the first axis of every input is rows, and zeros along the
    # second change nothing.
    batch: int = 0
    # For a pretrained transformer, which is stored as int8: inputs on which another precision can be checked.
    example: Inputs | None = None


def _open_here(file: NetworkFile) -> Network:
    return ElasticNetwork(file.path) if file.example else OnnxNetwork(file.path)


_open: Callable[[NetworkFile], Network] = _open_here


def open_network(path: Path, batch: int = 0, example: Inputs | None = None) -> Network:
    return _open(NetworkFile(path, batch, example))


def open_networks_with(opener: Callable[[NetworkFile], Network]) -> None:
    """For the whole process, in place of ONNX Runtime."""
    global _open
    _open = opener


class OnnxNetwork(Network):
    """Runs in this process, on the CPU. Several threads may call it at once."""

    def __init__(self, path: Path, threads: int = 1) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # Idle threads would otherwise spin on the cores that the gateway needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(
            path, options, providers=["CPUExecutionProvider"], disabled_optimizers=[SLOWER_FUSION]
        )
        self._inputs = [input.name for input in self._session.get_inputs()]
        self._outputs = [output.name for output in self._session.get_outputs()]

    def run(self, inputs: Inputs) -> Outputs:
        """The exporter drops an input that a model does not use, so such an input is not passed on."""
        outputs: Outputs = self._session.run(self._outputs, {name: inputs[name] for name in self._inputs})
        return outputs


class ElasticNetwork(Network):
    """Gives a lone caller two cores, which is quicker, and overlapping callers one each, which serves more."""

    def __init__(self, path: Path) -> None:
        self._narrow = OnnxNetwork(path)
        self._wide = OnnxNetwork(path, min(2, os.process_cpu_count() or 1))
        self._first_caller = threading.Lock()
        self._crowded_until = 0.0

    def run(self, inputs: Inputs) -> Outputs:
        if not self._first_caller.acquire(blocking=False):
            self._crowded_until = time.monotonic() + 0.5
            return self._narrow.run(inputs)
        try:
            return (self._narrow if time.monotonic() < self._crowded_until else self._wide).run(inputs)
        finally:
            self._first_caller.release()
