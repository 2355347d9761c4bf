"""What makes two questions differ however alike they read: opposites, a negation, other numbers or other names."""

import re
from functools import cached_property
from itertools import pairwise

from dayi_models.text import lexicon
from dayi_models.text.analysis import Text
from dayi_models.text.codes import codes
from dayi_models.text.normalize import fold_in_place
from dayi_models.text.numbers import numbers
from dayi_models.text.terms import chinese_names

_CAPITALISED = re.compile(r"(?<![.?!:\"] )(?<!^)(?<![A-Za-z'\"])[A-Z][A-Za-z]+|\b[a-z]+[A-Z][A-Za-z]*", re.ASCII)
_LATIN_WORD = re.compile(r"[A-Za-z]{2,}")
_NEGATION = re.compile(
    r"(?<!or )(?<!or why )(?<!if )\b(?:not|no|never|without|cannot|unable"
    r"|(?:ca|wo|do|does|did|is|are|was|were|has|have|could|should)n'?t)\b"
    r"|(?<![是能可要会行有用需])[不没](?![能可]?\W*$)|无法|未"
)
_REVERSED = re.compile(r"(?:un|dis|de|non|in|il|im|ir)(.{4,})")
_LINKS = frozenset("to into than 到 成 为 至 比 换 转".split())
_NEAR = 0.6  # the share of their other words that two questions must have in common for a weak sign to count


class Wording(Text):
    def __init__(self, raw: str) -> None:
        super().__init__(raw)
        self._raw = raw

    @cached_property
    def numbers(self) -> set[str]:
        return numbers(self.folded)

    @cached_property
    def names(self) -> set[str]:
        typed = fold_in_place(self._raw).strip()
        names = (_LATIN_WORD if self.is_chinese else _CAPITALISED).findall(typed)
        if not self.is_chinese and len(names) > 0.7 * len(self.words):
            names = []  # Title Case or shouting says nothing.
        names += chinese_names(self.folded) if self.is_chinese else ()
        return {name.lower() for name in names} - lexicon.FUNCTION_WORDS | lexicon.products(self.folded)

    @cached_property
    def is_negative(self) -> bool:
        return bool(_NEGATION.search(self.folded))

    @cached_property
    def codes(self) -> set[str]:
        return set(codes(self.folded)) if self.numbers else set()

    @cached_property
    def members(self) -> list[set[int]]:
        is_any = lexicon.names_a_member(self.folded)
        return [lexicon.members(self.folded, kind) if is_any else set() for kind in lexicon.KINDS]

    @cached_property
    def directions(self) -> dict[int, int]:
        return {axis: way for axis in lexicon.AXES if (way := lexicon.direction(self.folded, axis))}

    @cached_property
    def poles(self) -> set[tuple[int, int]]:
        return lexicon.poles(self.folded)

    @cached_property
    def letters(self) -> str:
        return "".join(self.words)

    def says(self, name: str) -> bool:
        """In full, run together with another word, or as initials."""
        initials = (word[0] for word in self.words if word not in lexicon.FUNCTION_WORDS)
        return name[:5] in self.letters or name in self.names or name in "".join(initials)


def contrast(a: Wording, b: Wording) -> str:
    """The kind of difference, or nothing."""
    if _each_has_its_own(a.numbers, b.numbers) or _each_has_its_own(a.codes, b.codes):
        return "number"
    if not all(map(b.says, a.names)) and not all(map(a.says, b.names)):
        return "name"
    if any(a.members) and any(map(_each_has_its_own, a.members, b.members, strict=True)):
        return "name"
    if _are_opposites(a, b):
        return "opposite"
    if _is_negated(a, b):
        return "negation"
    return "order" if _is_reversed(a, b) else ""


def _each_has_its_own(a: set[str] | set[int], b: set[str] | set[int]) -> bool:
    return not (a <= b or b <= a)


def _are_opposites(a: Wording, b: Wording) -> bool:
    if a.is_negative != b.is_negative:
        return False  # "It did not succeed" is "it failed".
    if any((axis, -sign) in b.poles - a.poles for axis, sign in a.poles - b.poles):
        return True
    only_a, only_b = set(a.words) - set(b.words), set(b.words) - set(a.words)
    for one, other in ((only_a, only_b), (only_b, only_a)):
        if any(match[1] in other for match in map(_REVERSED.fullmatch, one) if match):
            return True
    return any(
        lexicon.direction(b.folded, axis) == -way
        and _are_near(*(lexicon.without_direction(one.folded, axis) for one in (a, b)))
        for axis, way in a.directions.items()
    )


def _is_negated(a: Wording, b: Wording) -> bool:
    if a.is_negative == b.is_negative:
        return False
    return Text(_NEGATION.sub(" ", a.folded)).content == Text(_NEGATION.sub(" ", b.folded)).content


def _is_reversed(a: Wording, b: Wording) -> bool:
    """From Word to PDF, and from PDF to Word."""
    for link in _LINKS.intersection(a.words, b.words):
        (before_a, after_a), (before_b, after_b) = _sides(a, link), _sides(b, link)
        if (before_a - after_a) & (after_b - before_b) and (after_a - before_a) & (before_b - after_b):
            return _are_near(a.folded, b.folded) and not _swaps_source(a, b)
    return False


def _swaps_source(a: Wording, b: Wording) -> bool:
    """To Paris from Rome is from Rome to Paris."""
    sources = [{word for before, word in pairwise(one.words) if before in ("from", "从")} for one in (a, b)]
    return bool(sources[0] & sources[1] - lexicon.FUNCTION_WORDS)


def _sides(text: Wording, link: str) -> tuple[set[str], set[str]]:
    place = len(text.words) - 1 - text.words[::-1].index(link)
    before, after = text.words[max(0, place - 3) : place], text.words[place + 1 : place + 4]
    return set(before) - lexicon.FUNCTION_WORDS, set(after) - lexicon.FUNCTION_WORDS


def _are_near(a: str, b: str) -> bool:
    words_a, words_b = Text(a).content, Text(b).content
    return len(words_a & words_b) >= _NEAR * min(len(words_a), len(words_b))
