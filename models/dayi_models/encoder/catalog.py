"""Which encoder a bot gets, and where its converted form is kept."""

from collections.abc import Iterable
from pathlib import Path

from dayi_models.cache import cached, is_whole
from dayi_models.encoder.encoder import EMBEDDINGS_FILE, FLOOR_FILE, NETWORK_FILE, TOKENIZER_FILE
from dayi_models.jcmm.recipe import RECIPES
from dayi_models.text.normalize import is_latin

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
ENGLISH_TEACHER = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FILES = NETWORK_FILE, TOKENIZER_FILE, FLOOR_FILE, EMBEDDINGS_FILE

# Raise this when a change to the conversion changes its files.
_CONVERSION = "2"


def can_read(encoder: str, text: str) -> bool:
    return encoder != ENGLISH or is_latin(text)


def choose(model: str, setting: str | None, phrasings: Iterable[str]) -> str:
    """The English encoder is twice as fast and better at English, so it serves whenever it can."""
    if RECIPES[model].published:
        return ""
    if setting:
        return setting
    return ENGLISH if all(can_read(ENGLISH, text) for text in phrasings) else MULTILINGUAL


def is_ready(encoder: str) -> bool:
    return is_whole(cache_folder(encoder), FILES)


def cache_folder(encoder: str) -> Path:
    return cached("encoders", encoder, _CONVERSION)
