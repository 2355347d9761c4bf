"""A question, as the search of documents sees it."""

import re
from functools import cached_property

from dayi_models.retrieval.terms import search_terms, term_set
from dayi_models.text.analysis import Text
from dayi_models.text.codes import codes
from dayi_models.text.lexicon import FUNCTION_WORDS
from dayi_models.text.normalize import is_latin
from dayi_models.text.terms import chinese_words

_HOW_TO = re.compile(
    r"\bhow (?:to|(?:do|can|could|should|would) (?:i|we|you))\b|\b(?:steps?|ways?) (?:to|for)\b"
    r"|\bwhat (?:do|can|should) (?:i|we) do\b|(?<![是有了])(?:怎么(?!样)|怎样|如何(?![?。]|$))|咋|步骤"
)
_MEASURE = re.compile(r"\bhow (?!do|can|is|are)\w+|\bwh(?:en|o|ich)\b|[谁哪几]|什么时候|多[少久大长高重远深宽]")
_QUESTION_WORD = re.compile(r"\b(?:whom|whose|where|what|whats|why|how)\b|[何啥怎]|什么|[^ -~]\?$")
_PERSONAL = re.compile(r"\b(?:i|me|my)\b|(?:^|\W)我|我[的想要能该]")
_LONGEST_QUESTION = 200  # characters. A longer message describes a problem.
_LONGEST_PLAIN = {True: 60, False: 18}  # characters, by whether it is in Latin letters
_DETERMINED = re.compile(r"\b(?:the|my|your|this) (\w+)\b(?! of\b)")


class Query:
    def __init__(self, typed: str) -> None:
        self.typed, self.text = typed, Text(typed)
        folded = self.text.folded
        self.terms, self.codes, self.is_latin = search_terms(folded), set(codes(folded)), is_latin(folded)
        self.is_how_to = bool(_HOW_TO.search(folded))
        self.is_long = len(folded) > _LONGEST_QUESTION
        # "What do I need?" wants a section, where "When do I pay?" and "What is the code?" want a few words of it.
        is_asking = _MEASURE.search(folded) or (_QUESTION_WORD.search(folded) and not _PERSONAL.search(folded))
        self.is_fact = bool(is_asking) and not self.is_how_to and not self.is_long
        self.term_set = frozenset(self.terms.tolist())

    @cached_property
    def subjects(self) -> list[frozenset[int]]:
        """The terms of each thing that a short question is about, such as the teapot in "the teapot's warranty"."""
        folded = self.text.folded.removeprefix("请问")
        if len(folded) > _LONGEST_PLAIN[self.is_latin]:
            return []
        words = (
            self.text.words
            if self.is_latin
            else [word for word in chinese_words(folded) if FUNCTION_WORDS.isdisjoint(word)]
        )
        leading = [word for word in words[:1] if folded.startswith(word) and (len(words) < 4 or not self.is_latin)]
        return [terms for word in (*leading, *_DETERMINED.findall(folded)) if (terms := term_set(word))]
