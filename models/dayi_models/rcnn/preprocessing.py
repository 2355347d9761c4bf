"""The paper's steps from a question to its words."""

import re
from collections import Counter
from collections.abc import Iterable

from dayi_models.text.lexicon import FUNCTION_WORDS
from dayi_models.text.normalize import HAN
from dayi_models.text.slips import slips

LONGEST = 50

_WHOLE = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not", "let's": "let us"}
_ENDINGS = {"n't": " not", "'re": " are", "'m": " am", "'ve": " have", "'ll": " will", "'d": " would", "'s": " is"}
_CONTRACTION = re.compile(
    rf"\b(?:{'|'.join(_WHOLE)})\b|(?:n't|'re|'m|'ve|'ll|'d)\b"
    r"|(?:(?<=\bwhat)|(?<=\bthat)|(?<=\bit)|(?<=\bhe)|(?<=\bshe)|(?<=\bwho)|(?<=\bhow)|(?<=\bwhere)|(?<=\bthere))'s\b"
)
# Punctuation goes, except from C++ and C#.
_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+(?:(?<=[a-z])(?:\+\+|#))?")
# Usual lists hold "not" and "why" too, and without those two questions may read as one.
_STOP_WORDS = FUNCTION_WORDS - set("how what when where which who why".split())
_LEAST_USES = 5


def words_of(folded: str) -> list[str]:
    """Tokenises, expands contractions, strips punctuation, and cuts."""
    plain = _CONTRACTION.sub(lambda match: _WHOLE.get(match[0]) or _ENDINGS[match[0]], folded)
    return _WORD.findall(plain)[:LONGEST]


def without_stop_words(words: list[str]) -> list[str]:
    return [word for word in words if word not in _STOP_WORDS] or words


class Speller:
    """Mends a word that the data has at most once, to the commonest word that is one slip away."""

    def __init__(self, texts: Iterable[list[str]]) -> None:
        self._uses = Counter(word for words in texts for word in words)

    def mend(self, word: str) -> str:
        if self._uses[word] > 1 or len(word) < 5 or not (word.isascii() and word.isalpha()):
            return word
        best = max(slips(word), key=self._uses.__getitem__)
        return best if self._uses[best] >= _LEAST_USES else word
