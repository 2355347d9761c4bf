"""Mends a question's typing slips to a bot's own words, since one wrong letter can blind an encoder."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

from dayi_models.faq.content import Entry
from dayi_models.text.analysis import Text
from dayi_models.text.slips import slips

# A shorter word is too often one slip from another, as "vegan" is from "vegas".
_LONG_WORD = re.compile(r"(?<![\w'@./-])[a-z]{6,20}(?![\w'@/-])", re.ASCII)


class Speller:
    def __init__(self, entries: Sequence[Entry], is_word: Callable[[str], bool]) -> None:
        self._is_word = is_word
        self._uses = Counter(chain.from_iterable(entry.profile.words for entry in entries))

    def mend(self, question: Text) -> Text:
        mended = _LONG_WORD.sub(self._mend_word, question.folded)
        return question if mended == question.folded else Text(mended)

    def _mend_word(self, found: re.Match[str]) -> str:
        if (word := found[0]) in self._uses or self._is_word(word):
            return word
        # Opposites differ at the start: reactivate and deactivate, atypical and typical.
        near = [slip for slip in slips(word) if slip in self._uses and slip[0] == word[0]]
        return max(near, key=self._uses.__getitem__, default=word)
