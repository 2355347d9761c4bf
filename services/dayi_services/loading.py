"""Loads releases and encoders without letting a damaged one take any bot down."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from dayi.v1.knowledge_pb2 import Release
from dayi_models.encoder import catalog as encoders
from dayi_models.errors import ModelError
from dayi_models.faq.vectorizer import Vectorizer
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings

_log = logging.getLogger(__name__)

_vectorizers = {"": Vectorizer()}  # Bots and services that use the same encoder share one copy of it.


def is_at_hand(encoder: str) -> bool:
    """One that is loaded needs no look at the cache."""
    return encoder in _vectorizers or encoders.is_ready(encoder)


def vectorizer_of(encoder: str) -> Vectorizer:
    if encoder not in _vectorizers:
        if not encoders.is_ready(encoder):
            raise ModelError(f"The encoder {encoder} is missing from the cache, or damaged.")
        _vectorizers.setdefault(encoder, Vectorizer(encoder))
    return _vectorizers[encoder]


def ready_vectorizer(settings: Settings, texts: Sequence[str]) -> Vectorizer:
    """For content that has no release. It reads words alone while the encoder cannot be had."""
    encoder = encoders.choose(settings.model, settings.encoder, texts)
    load = partial(vectorizer_of, encoder if texts and is_at_hand(encoder) else "")
    return _load(load, f"The encoder {encoder}") or vectorizer_of("")


def load_release[Loaded](load: Callable[[Path], Loaded], releases: Path, release: Release) -> Loaded | None:
    return _load(partial(load, releases / release.id), f"Release {release.id}")


def _load[Loaded](load: Callable[[], Loaded], name: str) -> Loaded | None:
    try:
        return load()
    except ServiceError:
        raise  # Triton is down, and the files are not at fault.
    except Exception as error:  # ONNX Runtime, NumPy and tokenizers share no narrower base.
        _log.warning("%s cannot be loaded, so its bot answers without it: %s", name, error)
        return None
