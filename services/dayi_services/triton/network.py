"""A network that runs on Triton."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from more_itertools import constrained_batches
from numpy.typing import NDArray
from prometheus_client import Histogram
from tritonclient.grpc import InferInput
from tritonclient.utils import np_to_triton_dtype

from dayi_models.runtime import Inputs, Network, NetworkFile, Outputs
from dayi_runtime import limits, tracing
from dayi_services.triton.replicas import Replicas
from dayi_services.triton.repository import CALL, Repository

_SHORTEST_BUCKET = 16

_seconds = Histogram("dayi_triton_seconds", "Time for a request to Triton", ["network"], buckets=limits.TIMING_BUCKETS)


class TritonNetwork(Network):
    def __init__(self, repository: Repository, replicas: Replicas, file: NetworkFile) -> None:
        """Returns once every replica that is up has the model."""
        self._repository, self._replicas, self._file = repository, replicas, file
        self._model = repository.name_of(file)
        config = repository.add(self._model, file)
        self._inputs = [input.name for input in config.input if input.name != CALL]
        self._runs_calls_apart = len(self._inputs) < len(config.input)
        self._outputs = [(output.name, output.HasField("reshape")) for output in config.output]
        replicas.load(self._model, self._in_place)

    def run(self, inputs: Inputs) -> Outputs:
        """An output with a value for each token has values for the padding too."""
        return self.run_all([inputs])[0]

    def run_all(self, calls: Sequence[Inputs]) -> list[Outputs]:
        if not self._file.batch:
            return [self._request({name: call[name] for name in self._inputs}) for call in calls]
        batches = constrained_batches(calls, self._file.batch, get_len=_rows)
        return [outputs for batch in batches for outputs in self._run_together(batch)]

    def _run_together(self, calls: Sequence[Inputs]) -> list[Outputs]:
        rows = list(map(_rows, calls))
        spans = list(pairwise(accumulate(rows, initial=0)))
        inputs = {name: _stacked([call[name] for call in calls], spans) for name in self._inputs}
        if self._runs_calls_apart:
            inputs[CALL] = np.repeat(np.arange(len(calls), dtype=np.int64), rows)[:, None]
        outputs = self._request(inputs)
        return [[output[start:end] for output in outputs] for start, end in spans]

    def _request(self, inputs: Inputs) -> Outputs:
        tensors = [
            InferInput(name, array.shape, np_to_triton_dtype(array.dtype)).set_data_from_numpy(array)
            for name, array in inputs.items()
        ]
        network = self._file.path.stem
        with _seconds.labels(network).time(), tracing.span(f"triton {network}", "CLIENT"):
            result = self._replicas.infer(self._model, tensors, self._in_place)
        # Copied, since callers write into what ONNX Runtime gives them.
        return [
            result.as_numpy(name).flatten() if is_flat else result.as_numpy(name).copy()
            for name, is_flat in self._outputs
        ]

    @contextmanager
    def _in_place(self) -> Iterator[None]:
        with self._repository.lock(self._model):
            self._repository.add(self._model, self._file)
            yield


def _rows(call: Inputs) -> int:
    return max(map(len, call.values()))


def _stacked(arrays: Sequence[NDArray[Any]], spans: Sequence[tuple[int, int]]) -> NDArray[Any]:
    """Triton batches only requests of one shape, so lengths go up to a power of two. A lone row fills its span."""
    longest = max(array.shape[1] for array in arrays)
    bucket = max(_SHORTEST_BUCKET, 1 << (longest - 1).bit_length())
    stacked = np.zeros((spans[-1][1], bucket, *arrays[0].shape[2:]), arrays[0].dtype)
    for array, (start, end) in zip(arrays, spans, strict=True):
        stacked[start:end, : array.shape[1]] = array
    return stacked
