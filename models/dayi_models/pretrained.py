"""The steps that bring any pretrained model from the hub into the cache."""

import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

import transformers
from filelock import FileLock
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from tokenizers import Tokenizer
from tqdm.auto import tqdm

from dayi_models import cache
from dayi_models.errors import ModelError
from dayi_models.progress import Progress

_FILES = ["*.json", "vocab.txt", "merges.txt", "model.safetensors"]

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def fill_once(folder: Path, needed: Collection[str], fill: Callable[[Path], None]) -> Path:
    """The folder appears whole or not at all, and replaces a damaged one.

    `fill` may leave scratch files beside the folder that it is given.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not cache.is_whole(folder, needed):
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                filled = Path(scratch, "filled")
                filled.mkdir()
                fill(filled)
                for path in filled.iterdir():  # Otherwise, a power cut could leave them short.
                    with path.open("r+b") as file:
                        os.fsync(file.fileno())
                cache.record(filled)
                if folder.exists():
                    folder.rename(Path(scratch, "damaged"))
                filled.rename(folder)
    return folder


def fetch(name: str, role: str, report: Progress) -> Path:
    """`role` is "encoder", "reader" or "reranker", as in the setting that names it."""
    if Path(name).is_dir():
        return Path(name)

    class Bar(tqdm):  # type: ignore[type-arg]
        def display(self, *_: object, **__: object) -> None:
            if self.unit == "B" and self.total:
                report(f"Downloading the {role}", self.n / self.total)

    try:
        return Path(snapshot_download(name, allow_patterns=_FILES, tqdm_class=Bar))
    except Exception as error:  # The hub client passes on the errors of its transport, which it may change.
        without = ", or set DAYI_MODEL=jcmm, which needs no download" if role == "encoder" else ""
        raise ModelError(
            f"Could not download the {role} {name} from the model hub ({type(error).__name__}). "
            f"Check the name and the network, or set DAYI_{role.upper()} to a folder that holds the model{without}."
        ) from error


def load_tokenizer(source: Path) -> Tokenizer:
    tokenizer: Tokenizer = transformers.AutoTokenizer.from_pretrained(source).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def quantize(source: Path, target: Path, is_faithful: Callable[[], bool]) -> None:
    """Writes the network as int8, or moves it there unchanged if int8 gives other results."""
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
    weights = Path(f"{target}.data")
    shutil.copymode(target, weights)  # onnx makes it private to its owner.
    if not is_faithful():
        weights.unlink()
        shutil.move(source, target)
