"""What a reader trains on. Public questions are tidy and nearly always have an answer; customers' are neither."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from dayi_models.reading.examples import Example
from dayi_models.reading.windows import tokenize
from dayi_models.text.bm25 import Bm25
from dayi_models.text.lexicon import FUNCTION_WORDS
from dayi_models.text.normalize import has_han
from dayi_models.text.sentences import sentences

_NEAREST = 4
_NAME = re.compile(r"(?<= )[A-Z][a-z]{2,}|\d+")
_BEFORE_VERB = re.compile(
    r"(?i)^(?:\w+ )?(?:wh\w+|how)\b.*? (?=(?:is|are|was|were|do|does|did|can|could|will|would|should|has|have) )"
)
_CHINESE_GAP = re.compile(
    "什[么麼]时候|[为為]什[么麼]|什[么麼]|哪[里裡儿些]|哪一?.|多[少久]|[谁誰]|如何|怎[么麼][样樣]?"
)


class Practice:
    """Each pass draws every answerable example afresh, and some that look answerable but are not."""

    def __init__(self, examples: Sequence[Example], tokenizer: Tokenizer, misses: float, restyled: float) -> None:
        self._examples, self._misses, self._restyled = examples, misses, restyled
        self._tokenizer = tokenizer
        self._texts = list(dict.fromkeys(example.text for example in examples))
        self._index = Bm25([tokenize(tokenizer, text).hashes() for text in self._texts])
        self._random = random.Random(0)

    def draw(self, seed: int) -> Iterator[Example]:
        self._random.seed(seed)
        for example in self._examples:
            chosen = replace(example, spans=tuple(self._random.sample(example.spans, min(1, len(example.spans)))))
            yield self._restyle(self._reframe(chosen))
            if example.spans and self._chance(self._misses):
                make = self._random.choices([self._unrelated, self._near, self._cut, self._renamed], [2, 4, 3, 3])[0]
                if miss := make(example) or self._near(example):
                    yield self._restyle(self._reframe(miss))

    def _unrelated(self, example: Example) -> Example | None:
        return _without_answer(example, self._random.choice(self._texts))

    def _near(self, example: Example) -> Example | None:
        """What retrieval would bring up."""
        scores = self._index.scores(tokenize(self._tokenizer, example.question).hashes())
        return _without_answer(example, self._texts[self._random.choice(np.argsort(-scores)[:_NEAREST].tolist())])

    def _cut(self, example: Example) -> Example | None:
        """The right text, less the sentence that answers."""
        first, last = example.spans[0]
        kept = [example.text[start:end] for start, end in sentences(example.text) if end <= first or start >= last]
        return _without_answer(example, " ".join(kept))

    def _renamed(self, example: Example) -> Example | None:
        """The right text, for a question about another name or number."""
        other = self._random.choice(self._examples)
        names = [name for name in _NAME.findall(example.question) if name in example.text]
        if has_han(example.title) and has_han(other.title) and example.title in example.question:
            old, new = example.title, other.title
        elif names and (old := self._random.choice(names)).isdigit():
            new = "".join(self._random.choices("123456789", k=len(old)))
        elif names:
            new = self._random.choice([name for name in _NAME.findall(other.text) if name.isalpha()] or [old])
        else:
            return None
        return None if new in example.text else replace(example, question=example.question.replace(old, new), spans=())

    def _reframe(self, example: Example) -> Example:
        """Passages of manuals are short, and come under a heading."""
        text, shift = example.text, 0
        if self._chance(0.3) and (bounds := sentences(text)):
            first, last = example.spans[0] if example.spans else self._random.choice(bounds)
            start = self._random.choice([start for start, _ in bounds if start <= first][-2:] or [0])
            end = self._random.choice([end for _, end in bounds if end >= last][:2] or [len(text)])
            text, shift = text[start:end], -start
        if example.title and self._chance(0.3):
            text, shift = f"{example.title}\n{text}", shift + len(example.title) + 1
        return replace(example, text=text, spans=tuple((start + shift, end + shift) for start, end in example.spans))

    def _restyle(self, example: Example) -> Example:
        """Customers ask yes-or-no questions, type keywords, and leave out capitals and question marks."""
        question = example.question.strip()
        if self._chance(self._restyled):
            if has_han(question):
                question = _CHINESE_GAP.sub("", question).rstrip("？?") + self._random.choice(["吗？", ""])
            elif self._chance(0.7):
                question = _BEFORE_VERB.sub("", question)
            else:
                question = " ".join(word for word in question.split() if word.lower() not in FUNCTION_WORDS)
        if self._chance(0.3):
            question = question.lower()
        if self._chance(0.3):
            question = question.rstrip("？?")
        return replace(example, question=question)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability


def _without_answer(example: Example, text: str) -> Example | None:
    answered = any(answer.lower() in text.lower() for answer in example.answers)
    return None if answered or not text else Example(example.question, text)
