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


def without_other_codes(question: str, text: str) -> str:
    """Blanks the lines and sentences that name E01 and not E02, when the question is about E02. Offsets still hold."""
    if not (asked := set(codes(fold(question)))):
        return text
    series, characters = {_series(code)[0] for code in asked}, list(text)
    for start, end in [*(line.span() for line in _LINE.finditer(text)), *sentences(text)]:
        named = codes(fold(text[start:end]))
        if asked.isdisjoint(named) and any(_series(code)[0] in series for code in named):
            characters[start:end] = _BLANK * (end - start)
    return "".join(characters)
