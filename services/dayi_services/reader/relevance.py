"""A second opinion on the sentence that the reader chose, from the encoder, which knows how customers ask."""

from functools import cache

from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.text.analysis import Text

_NOTHING_LEFT = 0.7
_ASKING_AMOUNTS = {"many", "much", "long", "often", "多", "少", "久", "几"}


class Relevance:
    def __init__(self, question: Text, vectorizer: Vectorizer) -> None:
        self._question, self._rescaled = question, vectorizer.rescaled
        self._words = [(word, Text(word).content) for word in question.words if word not in _ASKING_AMOUNTS]
        self.vector = cache(lambda text: vectorizer.vector(Text(text)))

    def signs(self, heading: str, section: str, sentence: str) -> tuple[float, float] | None:
        """How close the sentence is to the question, and to those of its words that it lacks. None with no encoder."""
        question = self._question.folded
        if self.vector(question) is None or self.vector(sentence) is None:
            return None
        said = Text(f"{heading} {sentence}").content
        left = [word for word, content in self._words if content - said]
        shown = [sentence, f"{section}: {sentence}"] if section else [sentence]
        joined = ("" if self._question.is_chinese else " ").join(left)
        to_the_rest = self._cosine(joined, sentence) if left else _NOTHING_LEFT
        return max(self._cosine(question, text) for text in shown), to_the_rest

    def _cosine(self, first: str, second: str) -> float:
        one, other = self.vector(first), self.vector(second)
        return 0 if one is None or other is None else self._rescaled(float(one @ other))
