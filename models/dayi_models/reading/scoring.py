"""Exact match and F1 as SQuAD counts them, with each Chinese character a word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from dayi_models.text.normalize import HAN

_words = re.compile(f"[{HAN}]|[^\\s{HAN}]+").findall
_ARTICLES = {"a", "an", "the"}


def exact_match(answer: str, references: Iterable[str]) -> bool:
    return _bare(answer) in map(_bare, references)


def f1(answer: str, references: Iterable[str]) -> float:
    found = Counter(_bare(answer))
    wanted = [Counter(_bare(reference)) for reference in references]
    return max((2 * (found & words).total() / max(1, found.total() + words.total()) for words in wanted), default=0)


def _bare(text: str) -> list[str]:
    letters = "".join(character for character in text.lower() if unicodedata.category(character)[0] not in "PS")
    return [word for word in _words(letters) if word not in _ARTICLES]
