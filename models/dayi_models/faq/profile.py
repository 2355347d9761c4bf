"""What an entry's phrasings have in common. It catches the near misses that vectors blur."""

import re
from collections.abc import Sequence
from functools import cached_property, reduce

from dayi_models.text.analysis import Text
from dayi_models.text.lexicon import AXES, KINDS, directions, members, names_a_member, without_direction
from dayi_models.text.normalize import exact_key, has_han

# Longer runs of digits are a customer's own order or phone number, which no entry is about.
_NUMBER = re.compile(r"(?:(?<![a-z])([a-z]+)-?)?(?<![\d.])(\d{1,5}(?:\.\d+)*)(?!\d)")
_has_digit = re.compile(r"\d").search
_TYPICAL_SHARE = 0.25
_SAMPLE = 24

Number = tuple[str, str]  # ("e", "4012") for E-4012, and ("", "30") for 30


class Profile:
    def __init__(self, phrasings: Sequence[Text]) -> None:
        self.size = len(phrasings)
        self.exact_keys = {exact_key(text.folded) for text in phrasings}
        self._content: set[str] = set().union(*(text.content for text in phrasings))
        self.words: set[str] = set().union(*(text.words for text in phrasings))
        self._phrasings = [text.folded for text in phrasings]
        self._sample = self._phrasings[:: 1 + self.size // _SAMPLE]

    def prepare(self) -> None:
        """Works out now what its first question would."""
        _ = self.is_chinese, self._members, self._numbers, self._contents, self._directions and self._topics

    def coverage(self, question: Text) -> float:
        """The share of the question's content words that the entry has."""
        return len(question.content & self._content) / len(question.content) if question.content else 0.0

    def recall(self, question: Text) -> float:
        """The most that the question has of any phrasing's content words. Any word for its direction will do."""
        agrees = not self._directions.isdisjoint(directions(question.folded).items())
        wanted = self._topics if agrees else self._contents
        return max([len(content & question.content) / (len(content) or 1) for content in wanted])

    def agreement(self, question: Text) -> int:
        """-1 when the question asks the opposite or names another number or day, 1 for the same, or 0."""
        signs = [way * directions(question.folded).get(axis, 0) for axis, way in self._directions]
        if self._numbers and (asked := _numbers_in(question.folded)):
            signs.append(_compare(asked, self._numbers))
        for kind, own in self._members:
            if (named := members(question.folded, kind)) and not named & own:
                signs.append(-1)
        return -1 if -1 in signs else max(signs, default=0)

    def leanings(self, question: Text) -> set[tuple[int, int]]:
        """The axes on which the entry goes one way while the question does not say, each with that way."""
        return {(axis, way) for axis, way in self._directions if axis not in directions(question.folded)}

    @cached_property
    def is_chinese(self) -> bool:
        return all(map(has_han, self._sample))

    @cached_property
    def _members(self) -> list[tuple[int, set[int]]]:
        """The seasons, days or phones that the entry is about: those that most of its phrasings name."""
        found, naming = [], list(filter(names_a_member, self._sample))
        for kind in KINDS:
            named = [own for folded in naming if (own := members(folded, kind))]
            if len(named) >= len(self._sample) / 2 and (shared := set.intersection(*named)):
                found.append((kind, shared.union(*named)))
        return found

    @cached_property
    def _contents(self) -> list[set[str]]:
        return [Text(folded).content for folded in self._sample]

    @cached_property
    def _topics(self) -> list[set[str]]:
        axes = sorted(axis for axis, _ in self._directions)
        return [Text(reduce(without_direction, axes, folded)).content for folded in self._sample]

    @cached_property
    def _directions(self) -> set[tuple[int, int]]:
        found, each = set(), list(map(directions, self._sample))
        for axis in AXES:
            ways = [one[axis] for one in each if axis in one]
            if len(ways) >= _TYPICAL_SHARE * len(self._sample) and abs(sum(ways)) > 0.8 * len(ways):
                found.add((axis, 1 if sum(ways) > 0 else -1))
        return found

    @cached_property
    def _numbers(self) -> set[Number]:
        """The numbers that the entry is about. One that varies between phrasings is only an example."""
        found = [set(numbers) for folded in self._phrasings if (numbers := _numbers_in(folded))]
        if len(found) < _TYPICAL_SHARE * self.size:
            return set()
        shared = set.intersection(*({digits for _, digits in numbers} for numbers in found))
        return {(letters, digits) for numbers in found for letters, digits in numbers if letters or digits in shared}


def _numbers_in(folded: str) -> list[Number]:
    return _NUMBER.findall(folded) if _has_digit(folded) else []  # Most have none, and this is far quicker.


def _compare(asked: list[Number], known: set[Number]) -> int:
    def matches(one: Number, other: Number) -> bool:
        # A suffix, so that 4012, E-4012 and errorE4012 are one code.
        return one[1] == other[1] and (one[0].endswith(other[0]) or other[0].endswith(one[0]))

    return 1 if any(matches(one, other) for one in asked for other in known) else -1
