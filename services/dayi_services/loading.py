"""Loads a release without letting a damaged one take the bot down."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from dayi.v1.knowledge_pb2 import Release
from dayi_models.encoder import catalog as encoders
from dayi_models.faq.vectorizer import Vectorizer
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings

_log = logging.getLogger(__name__)

# Bots and services that use the same encoder share one copy of it.
vectorizer_of = cache(Vectorizer)


def ready_vectorizer(settings: Settings, texts: Sequence[str]) -> Vectorizer:
    """For content that has no release. It reads words alone while the encoder is still to be downloaded."""
    encoder = encoders.choose(settings.model, settings.encoder, texts)
    return vectorizer_of(encoder if texts and encoders.is_ready(encoder) else "")


def load_release[Loaded](load: Callable[[Path], Loaded], releases: Path, release: Release) -> Loaded | None:
    try:
        return load(releases / release.id)
    except ServiceError:
        raise  # Triton is down, and the release is not at fault.
    except Exception as error:  # ONNX Runtime, NumPy and tokenizers share no narrower base.
        _log.warning("Release %s cannot be loaded, so its bot answers without it: %s", release.id, error)
        return None
