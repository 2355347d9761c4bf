"""The numbers in a text, whether they are typed as digits or as words."""

import re

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_WORDS = (
    {word: value for value, word in enumerate(_UNITS)}
    | {word: 10 * value for value, word in enumerate(_TENS, 2)}
    | {word: value for value, word in enumerate(_ORDINALS, 1)}
)
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1_000, "k": 1_000, "万": 10_000}
_NUMBER = re.compile(
    r"(?P<digits>\d+(?:,\d{3})*(?:\.\d+)*)(?P<power>k\b|[百千万])?"
    rf"|\b(?P<word>{'|'.join(_WORDS)})\b"
    # These start words that count nothing: 一下, 一直, 一样…
    r"|(?P<chinese>[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,12})(?![下直样般定起些点切共])"
)


def numbers(folded: str) -> set[str]:
    return set(map(_spelt_plainly, _NUMBER.finditer(folded)))


def _spelt_plainly(match: re.Match[str]) -> str:
    if match["word"]:
        return str(_WORDS[match["word"]])
    if match["chinese"]:
        return str(_chinese_value(match["chinese"]))
    digits = match["digits"].replace(",", "")
    if match["power"] and digits.count(".") < 2:
        return f"{float(digits) * _POWERS[match['power']]:.0f}"
    return re.sub(r"\.0+$", "", digits).lstrip("0") or "0"


def _chinese_value(text: str) -> int:
    total = digit = 0
    for character in text:
        if character in _DIGITS:
            digit = 10 * digit + _DIGITS[character]
        elif character == "万":
            total, digit = (total + digit) * _POWERS[character], 0
        else:
            total, digit = total + (digit or 1) * _POWERS[character], 0
    return total + digit
