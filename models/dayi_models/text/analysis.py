"""A question or a phrasing, as the models see it."""

from functools import cached_property

from dayi_models.arrays import Hashes
from dayi_models.text.lexicon import FUNCTION_WORDS
from dayi_models.text.normalize import fold, has_han
from dayi_models.text.terms import chinese_words, hash_terms, split

STEM = 5


class Text:
    def __init__(self, raw: str) -> None:
        self.folded = fold(raw)
        self.words = split(self.folded)
        # Cut short, so that "deliver" and "delivery" count as one word.
        self.content = {word[:STEM] for word in self.words if word not in FUNCTION_WORDS}

    @property
    def is_chinese(self) -> bool:
        return bool(has_han(self.folded))

    @property
    def is_empty_talk(self) -> bool:
        """Only function words, or Chinese characters that make no word."""
        return not self.content or (
            not any(map(str.isascii, self.words)) and self.is_chinese and not chinese_words(self.folded)
        )

    def mentions(self, phrase: str) -> bool:
        wanted = Text(phrase).content
        return bool(wanted) and wanted <= self.content

    @cached_property
    def terms(self) -> Hashes:
        return hash_terms(self.folded, self.words)
