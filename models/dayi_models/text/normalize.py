"""Removes the differences that do not change what a question means."""

import re
import unicodedata
from functools import cache

import opencc

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
has_han = re.compile(f"[{HAN}]").search
_beyond_latin = re.compile(r"[^\W\d_\u0000-\u024f\u1e00-\u1eff]").findall

_APOSTROPHES = str.maketrans("’‘", "''")
_FULL_WIDTH = {point: point - 0xFEE0 for point in range(0xFF01, 0xFF5F) if chr(point) not in "，：；？！（）"}
_PLAIN_MARKS = _FULL_WIDTH | str.maketrans("’‘“”—–…", "''\"\"--.")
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


def fold_in_place(text: str) -> str:
    """Half width, plain quotes and Simplified characters, one for one, so that every offset still holds."""
    if text.isascii():
        return text
    plain = text.translate(_PLAIN_MARKS)
    simplified: str = _to_simplified().convert(plain) if has_han(plain) else plain
    return simplified if len(simplified) == len(plain) else plain


def is_latin(text: str) -> bool:
    """True of a sentence with a foreign name in it, but not of a foreign sentence."""
    return text.isascii() or len(_beyond_latin(text)) * 10 < len(text)


def exact_key(folded: str) -> str:
    """What two phrasings share when they differ only in punctuation and spacing."""
    return "".join(_SIGNIFICANT.findall(folded)) or folded
