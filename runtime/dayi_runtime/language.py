"""Tells Chinese from English, and admits when a text is too short to say."""

import re
from typing import Literal

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = ("en", "zh")

_han = re.compile("[\u3400-\u9fff\U00020000-\U0003134f]").findall
_chinese_punctuation = re.compile("[。，？！、]").search
_latin_words = re.compile("[A-Za-z]+").findall
# Product names and "ok" are typed in any language. These words are typed in English.
_english_word = re.compile(
    r"\b(?:i|me|my|you|your|we|it|the|a|an|is|are|was|do|does|did|can|could|have|has|how|what|when|where|why|who"
    r"|which|to|of|for|in|on|and|not|with|this|that|please|want|need)\b",
    re.IGNORECASE | re.ASCII,
).search


def detect(text: str) -> Language | None:
    if text.isascii():
        return "en" if " " in text and _english_word(text) else None
    han, words = len(_han(text)), len(_latin_words(text))
    if words > max(han, 1) and _english_word(text):
        return "en"
    return "zh" if han or (not words and _chinese_punctuation(text)) else None


def script(text: str) -> Language:
    """The best guess, for text that must be given one."""
    return detect(text) or "en"
