"""Where converted pretrained models are kept, and whether one is whole. Every home shares them."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np
from platformdirs import user_cache_path

_RECORD_FILE = "files.json"

_Stamps = dict[str, tuple[int, int]]  # by name: a file's size, and when it was written


def cached(kind: str, name: str, version: str) -> Path:
    digest = hashlib.sha256(f"{version} {name}".encode()).hexdigest()[:12]
    return user_cache_path("dayi") / kind / f"{Path(name).name}-{digest}"


def is_whole(folder: Path, needed: Collection[str]) -> bool:
    """The files are read only when the folder has no record of them, or they were written or copied since."""
    try:
        stamps, recorded = _stamps(folder), _recorded(folder)
    except OSError:
        return False
    sizes = {name: size for name, (size, _) in stamps.items()}
    if any(name not in sizes for name in needed) or any(
        sizes.get(name) != size for name, (size, _) in recorded.items()
    ):
        return False
    if stamps != recorded:
        if not all(_can_be_read(folder / name) for name in needed):
            return False
        with suppress(OSError):  # The cache may be read-only.
            record(folder)
    return True


def record(folder: Path) -> None:
    (folder / _RECORD_FILE).write_bytes(msgspec.json.encode(_stamps(folder)))


def _stamps(folder: Path) -> _Stamps:
    files = (path for path in folder.iterdir() if path.name != _RECORD_FILE and not path.name.startswith("."))
    return {path.name: ((status := path.stat()).st_size, status.st_mtime_ns) for path in files}


def _recorded(folder: Path) -> _Stamps:
    try:
        return msgspec.json.decode((folder / _RECORD_FILE).read_bytes(), type=_Stamps)
    except FileNotFoundError, msgspec.DecodeError:
        return {}


def _can_be_read(file: Path) -> bool:
    try:
        match file.suffix:
            case ".onnx":
                return _has_its_weights(file)
            case ".npy":
                np.load(file, mmap_mode="r")
            case _:
                msgspec.json.decode(file.read_bytes(), type=msgspec.Raw)
    except OSError, ValueError, EOFError:
        return False
    return True


def _has_its_weights(file: Path) -> bool:
    import onnx
    from google.protobuf.message import DecodeError

    try:
        model = onnx.load(file, load_external_data=False)
    except DecodeError:
        return False
    tensors = [*model.graph.initializer, *(attribute.t for node in model.graph.node for attribute in node.attribute)]
    outside = [{entry.key: entry.value for entry in tensor.external_data} for tensor in tensors]
    return bool(model.opset_import) and all(  # The operator sets are written after the graph.
        int(place["offset"]) + int(place["length"]) <= file.with_name(place["location"]).stat().st_size
        for place in filter(None, outside)
    )
