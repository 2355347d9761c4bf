"""Which encoder a bot gets, and where its converted form is kept."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_cache_path

from dayi_models.jcmm.recipe import RECIPES

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# Raise this when a change to the conversion changes the vectors.
_CONVERSION = 1
_beyond_latin = re.compile(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]").findall


def can_read(encoder: str, text: str) -> bool:
    """The English encoder copes with a foreign name in a sentence, but not with a foreign sentence."""
    return encoder != ENGLISH or text.isascii() or len(_beyond_latin(text)) * 10 < len(text)


def choose(model: str, setting: str | None, phrasings: Iterable[str]) -> str:
    """The English encoder is twice as fast and better at English, so it serves whenever it can."""
    if RECIPES[model].published:
        return ""
    if setting:
        return setting
    return ENGLISH if all(can_read(ENGLISH, text) for text in phrasings) else MULTILINGUAL


def is_ready(encoder: str) -> bool:
    return cache_folder(encoder).exists()


def cache_folder(encoder: str) -> Path:
    digest = hashlib.sha256(f"{_CONVERSION} {encoder}".encode()).hexdigest()[:12]
    return user_cache_path("dayi") / "encoders" / f"{Path(encoder).name}-{digest}"
