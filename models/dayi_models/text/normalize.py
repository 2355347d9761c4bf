"""Removes the differences that do not change what a question means."""

import re
import unicodedata
from functools import cache

import opencc

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
has_han = re.compile(f"[{HAN}]").search

_APOSTROPHES = str.maketrans("’‘", "''")
_INVISIBLE = re.compile("[\x00-\x08\x7f\xad\u200b-\u200f\u2060\ufeff]")
# Punctuation counts only where it tells things apart: 1.5 and 15, C++ and C#, 5% and $5.
_SIGNIFICANT = re.compile(r"[^\W_]+|(?<=\d)[.:/](?=\d)|(?<=[a-z])(?:\+\+?|#)|(?<=\d)%|[$€£¥](?=\d)")


@cache
def _to_simplified() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def fold(text: str) -> str:
    """Lower case, half width, Simplified characters and single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_APOSTROPHES)
    text = _INVISIBLE.sub("", text)
    if has_han(text):
        text = _to_simplified().convert(text)
    return " ".join(text.casefold().split())


def exact_key(folded: str) -> str:
    """What two phrasings share when they differ only in punctuation and spacing."""
    return "".join(_SIGNIFICANT.findall(folded)) or folded
