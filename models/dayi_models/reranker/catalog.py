"""Which cross-encoder reads a pair, and where its converted form is kept."""

from pathlib import Path

from dayi_models.cache import cached
from dayi_models.text.normalize import is_latin

ENGLISH = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"

# Raise this when a change to the conversion changes its files.
_CONVERSION = "1"


def choose(*texts: str) -> str:
    return ENGLISH if all(map(is_latin, texts)) else MULTILINGUAL


def is_ready(reranker: str) -> bool:
    return cache_folder(reranker).exists()


def cache_folder(reranker: str) -> Path:
    return cached("rerankers", reranker, _CONVERSION)
