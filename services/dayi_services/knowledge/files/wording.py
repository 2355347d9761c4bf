"""Whether a text reads as a question."""

import re

# Not the mark in an address.
_MARKED = re.compile(r"\?(?![A-Za-z0-9=&/?])|？")
_WORDED = re.compile(
    r"\W*(?:how|what|when|where|which|who|why|can|could|do|does|did|is|are|will|would|should|may|i|my)\b"
    r"|.*?(?:如何|怎[么麼样樣]|什[么麼]|[为為]何|是否|能否|可否|哪|多[少久]|[无無]法|失[败敗]|[报報][错錯]|[吗嗎呢]$)",
    re.IGNORECASE,
)


def is_question(text: str) -> bool:
    return bool(_MARKED.search(text))


def is_like_question(text: str) -> bool:
    """True also of "How to pay" and "I forgot my password"."""
    return is_question(text) or bool(_WORDED.match(text))
