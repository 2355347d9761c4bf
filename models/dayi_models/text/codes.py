"""Model numbers, part numbers and error codes, which differ by a digit and mean something else."""

import re

from dayi_models.text.normalize import fold
from dayi_models.text.sentences import sentences

_CODE = re.compile(r"(?<![a-z0-9])[a-z]{1,5}-?[0-9][a-z0-9]{0,15}(?:-[0-9]{1,8}){0,4}")
_series = re.compile("[a-z]+").findall
_BLANK = "\n"
_LINE = re.compile(".+")


def codes(folded: str) -> list[str]:
    """Without their hyphens, which people leave out."""
    return [code.replace("-", "") for code in _CODE.findall(folded)]


def has_only_others(asked: set[str], named: set[str]) -> bool:
    """Whether a text names E01 and not E02, when the question is about E02."""
    return asked.isdisjoint(named) and not _series_of(asked).isdisjoint(_series_of(named))


def without_other_codes(question: str, text: str) -> str:
    """Blanks the lines and sentences that are about other codes than the question's. Offsets still hold."""
    if not (asked := set(codes(fold(question)))):
        return text
    characters = list(text)
    for start, end in [*(line.span() for line in _LINE.finditer(text)), *sentences(text)]:
        if has_only_others(asked, set(codes(fold(text[start:end])))):
            characters[start:end] = _BLANK * (end - start)
    return "".join(characters)


def _series_of(named: set[str]) -> set[str]:
    return {_series(code)[0] for code in named}
