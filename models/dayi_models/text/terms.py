"""Cuts folded text into terms. A term is known by its 32-bit hash, so no vocabulary holds strings."""

import logging
import marshal
import re
import warnings
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any
from zlib import crc32

import numpy as np
from platformdirs import user_cache_path

from dayi_models.arrays import Hashes, Ints
from dayi_models.text.normalize import HAN, has_han

_UNIT = re.compile(f"[{HAN}]|[^\\W_{HAN}]+")
_HAN_RUN = re.compile(f"[{HAN}]{{2,}}")
_LONGEST_WORD = 40


@cache
def segmenter() -> Any:
    """jieba, loaded on first use: English bots never need it."""
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # Its source has invalid escapes.
        import jieba

    jieba.setLogLevel(logging.WARNING)
    tokenizer = jieba.Tokenizer()
    tokenizer.cache_file = user_cache_path("dayi", ensure_exists=True) / "jieba.cache"
    try:
        # jieba reads its cache a few bytes at a time, which takes half a second longer.
        tokenizer.FREQ, tokenizer.total = marshal.loads(tokenizer.cache_file.read_bytes())
        tokenizer.initialized = True
    except OSError, EOFError, ValueError:
        tokenizer.initialize()
    return tokenizer


def split(folded: str) -> list[str]:
    """The paper's tokens: characters for Chinese, and words for the rest."""
    return _UNIT.findall(folded.replace("'", ""))


def hash_words(words: list[str]) -> list[int]:
    return [crc32(word.encode()) for word in words]


def hash_terms(folded: str, words: list[str]) -> Hashes:
    """The distinct words, pairs of words, pieces of words and Chinese words."""
    hashes = hash_words(words)
    found = {(left * 0x9E3779B1 + right + 1) & 0xFFFFFFFF for left, right in pairwise(hashes)}
    found.update(hashes, *map(_pieces, words))
    if has_han(folded):
        found.update(hash_words(chinese_words(folded)))
    terms = np.fromiter(found, np.uint32, len(found))
    terms.sort()
    return terms


def look_up(vocabulary: Hashes, hashes: Hashes) -> Ints:
    """Each hash's place in the sorted vocabulary, or the vocabulary's length where it has none."""
    places = vocabulary.searchsorted(hashes)
    if len(vocabulary):
        places[vocabulary.take(places, mode="clip") != hashes] = len(vocabulary)
    return places


def chinese_words(folded: str) -> list[str]:
    """Those of two characters or more that are in jieba's dictionary."""
    return [word for run in _HAN_RUN.findall(folded) for word in segmenter().cut(run, HMM=False) if word[1:]]


def chinese_names(folded: str) -> set[str]:
    """Places and organisations."""
    return _proper_nouns().intersection(chinese_words(folded))


@cache
def _proper_nouns() -> set[str]:
    with segmenter().get_dict_file() as dictionary:
        # A line has a word, its frequency and its part of speech. It takes a few common nouns for places.
        return {line.split()[0].decode() for line in dictionary if line.endswith((b" ns\n", b" nt\n"))} - {
            "东西",
            "城市",
            "海洋",
        }


@lru_cache(maxsize=20_000)
def _pieces(word: str) -> tuple[int, ...]:
    """Character 3- and 4-grams, which let a misspelt or inflected word resemble the stored one."""
    if len(word) < 2:
        return ()
    marked = f"<{word[:_LONGEST_WORD]}>"
    return tuple(
        crc32(marked[start : start + size].encode(), 1) for size in (3, 4) for start in range(len(marked) - size + 1)
    )
