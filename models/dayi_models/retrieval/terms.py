"""The terms by which a passage is found."""

import re
import threading
from functools import lru_cache
from itertools import pairwise

import numpy as np
from Stemmer import Stemmer

from dayi_models.arrays import Hashes
from dayi_models.text.codes import codes
from dayi_models.text.lexicon import FUNCTION_WORDS
from dayi_models.text.normalize import fold, has_han
from dayi_models.text.terms import chinese_words, hash_words, split

_possessive = re.compile(r"'s\b")


class _PerThread(threading.local):
    """A stemmer must not be shared between threads."""

    def __init__(self) -> None:
        self.stemmer = Stemmer("english")


_local = _PerThread()


def search_terms(folded: str) -> Hashes:
    """Stems, whole codes such as part numbers, and Chinese words with their characters. Repeats are kept."""
    words = [word for word in split(_possessive.sub("", folded)) if word not in FUNCTION_WORDS]
    terms = [*_local.stemmer.stemWords(words), *codes(folded)]
    if has_han(folded):
        terms += chinese_words(folded)
        # jieba cuts a name that it does not know differently in different sentences, but its pairs stay the same.
        terms += [f"{left} {right}" for left, right in pairwise(words) if not (left + right).isascii()]
    return np.array(hash_words(terms), np.uint32)


@lru_cache(maxsize=20_000)
def term_set(name: str) -> frozenset[int]:
    """For a title, a heading or a word, which many questions meet."""
    return frozenset(search_terms(fold(name)).tolist())
