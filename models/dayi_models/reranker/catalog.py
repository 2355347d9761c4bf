"""Which cross-encoder reads a pair, and where its converted form is kept."""

from pathlib import Path

from dayi_models.cache import cached, is_whole
from dayi_models.reranker.reranker import NETWORK_FILE, TOKENIZER_FILE
from dayi_models.text.normalize import is_latin

ENGLISH = "cross-encoder/ms-marco-MiniLM-L6-v2"
MULTILINGUAL = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
FILES = NETWORK_FILE, TOKENIZER_FILE

# Raise this when a change to the conversion changes its files.
_CONVERSION = "1"


def choose(setting: str | None, *texts: str) -> str:
    return setting or (ENGLISH if all(map(is_latin, texts)) else MULTILINGUAL)


def is_ready(reranker: str) -> bool:
    return is_whole(cache_folder(reranker), FILES)


def cache_folder(reranker: str) -> Path:
    return cached("rerankers", reranker, _CONVERSION)
