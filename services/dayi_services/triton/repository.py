"""Triton's model repository: a folder for each network, for the native backend or the Python one."""

import hashlib
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock
from google.protobuf import text_format
from tritonclient.grpc import model_config_pb2 as triton

from dayi_models.runtime import SLOWER_FUSION, NetworkFile
from dayi_runtime.settings import Settings

CALL = "call"  # an extra input, which says which rows came from one call
_CONFIG = "config.pbtxt"
_FORMAT = 2  # Raise this when a change here changes a model's folder.
_TYPES = {"tensor(float)": triton.TYPE_FP32, "tensor(int64)": triton.TYPE_INT64, "tensor(bool)": triton.TYPE_BOOL}
_OF_RELEASE = re.compile(r"([0-9a-f]{32})-")
_LOCK_SECONDS = 120
_GATHERING_MICROSECONDS = 500


class Repository:
    def __init__(self, settings: Settings) -> None:
        self._folder, self._backend = settings.triton_repository, settings.triton_backend
        self._folder.mkdir(parents=True, exist_ok=True)

    def name_of(self, file: NetworkFile) -> str:
        """A name never means two things, so replicas need no agreement on versions."""
        identity = f"{_FORMAT} {self._backend} {file.path} {file.path.stat().st_mtime_ns}"
        label = re.sub(r"[^\w-]", "_", f"{file.path.parent.name}-{file.path.stem}", flags=re.ASCII)
        return f"{label}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}"

    def add(self, name: str, file: NetworkFile) -> Any:
        """Returns the model's config. Its folder appears whole or not at all, and any number of processes may try."""
        folder = self._folder / name
        with suppress(FileNotFoundError):
            return text_format.Parse((folder / _CONFIG).read_text(), triton.ModelConfig())
        with tempfile.TemporaryDirectory(dir=self._folder.parent) as scratch:
            (version := Path(scratch, name, "1")).mkdir(parents=True)
            config = _describe(name, file)
            (_for_python if self._backend == "python" else _for_onnxruntime)(config, file, version)
            (version.parent / _CONFIG).write_text(text_format.MessageToString(config))
            with suppress(OSError):  # Another process was quicker.
                version.parent.rename(folder)
        return config

    def lock(self, name: str) -> BaseFileLock:
        """Held to load a model or to remove it. The Python backend hangs on one that vanishes as it loads."""
        return FileLock(self._folder.with_name("locks") / name[-2:], timeout=_LOCK_SECONDS)

    def released(self) -> dict[str, str]:
        """Each model that came from a release, with that release's id."""
        return {folder.name: found[1] for folder in self._folder.iterdir() if (found := _OF_RELEASE.match(folder.name))}

    def remove(self, name: str) -> None:
        with tempfile.TemporaryDirectory(dir=self._folder.parent) as scratch, suppress(FileNotFoundError):
            (self._folder / name).rename(Path(scratch, name))


def _describe(name: str, file: NetworkFile) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(file.path, options, providers=["CPUExecutionProvider"])
    config = triton.ModelConfig(name=name, max_batch_size=file.batch)
    for tensors, described in ((session.get_inputs(), config.input), (session.get_outputs(), config.output)):
        for tensor in tensors:
            dims = [size if isinstance(size, int) else -1 for size in tensor.shape][bool(file.batch) :]
            one = described.add(name=tensor.name, data_type=_TYPES[tensor.type], dims=dims or [1])
            if not dims:
                one.reshape.SetInParent()  # This is how a config says: one number a row.
    if file.batch:
        config.dynamic_batching.SetInParent()
    return config


def _for_onnxruntime(config: Any, file: NetworkFile, version: Path) -> None:
    config.backend = "onnxruntime"
    config.instance_group.add(kind=triton.ModelInstanceGroup.KIND_GPU, count=2 if file.example else 1)
    if file.example:
        from dayi_services.triton.precision import write_for_gpu

        write_for_gpu(file.path, version / "model.onnx", file.example)
        config.dynamic_batching.max_queue_delay_microseconds = _GATHERING_MICROSECONDS
    else:
        shutil.copyfile(file.path, version / "model.onnx")


def _for_python(config: Any, file: NetworkFile, version: Path) -> None:
    config.backend = "python"
    config.instance_group.add(kind=triton.ModelInstanceGroup.KIND_CPU, count=1)
    config.parameters["network"].string_value = file.path.name
    config.parameters["disabled_optimizer"].string_value = SLOWER_FUSION  # so that int8 rounds as in one process
    if file.example:
        config.input.add(name=CALL, data_type=triton.TYPE_INT64, dims=[1])
    shutil.copyfile(Path(__file__).with_name("python_model.py"), version / "model.py")
    for path in file.path.parent.glob(f"{file.path.name}*"):  # Its weights may lie beside it.
        shutil.copyfile(path, version / path.name)
