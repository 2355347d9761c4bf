"""Hides e-mail addresses, and phone, card and ID numbers. The text keeps its length, so offsets still hold."""

import re

# Each full-width character, dash and space as its ASCII twin, so that the patterns need only one form.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys([*"\t\u00a0\u200b\u202f\u3000", *map(chr, range(0x2000, 0x200B))], " ")
)
_GAP = r"(?: {0,2}[-/·] {0,2}|[._]| {1,3})"
_EMAIL = re.compile(
    r"(?<![a-z0-9._%+-])[a-z0-9._%+-]{1,64}(?:@| ?[\[(]at[\])] ?)"
    r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,5}\.[a-z]{2,24}",
    re.IGNORECASE,
)
_IDENTITY = re.compile(
    r"(?<![a-z\d])(?:"
    r"[stfgm] ?\d{7} ?[a-z]"  # Singapore
    r"|[a-z]{1,2} ?\d{6} ?\([\da]\)|\d{7} ?\(\d\)"  # Hong Kong, and Macao
    r"|[a-z][1289]\d{8}"  # Taiwan
    r"|[a-z]{2}(?: ?\d\d){3} ?[a-d]"  # British national insurance
    r")(?![a-z\d])",
    re.IGNORECASE,
)
# A run of digits in groups, whose length decides.
_DIGITS = re.compile(
    rf"(?<!\d)(?P<digits>\+?(?:\d{{1,3}}{_GAP}?)?(?:\(\+?\d{{1,4}}\){_GAP}?)?\d++(?:{_GAP}\d++)*+)(?:x(?![a-z\d]))?",
    re.IGNORECASE,
)
# After one of these, a number is personal however short it is.
_LABELLED = re.compile(
    r"(?:\b(?:phone|mobile|tel|cell|fax|call|whatsapp|passport|licen[cs]e|ssn|iban|id (?:card|number|no))\b"
    r"|qq|电话|電話|手机|手機|微信|护照|護照|身份[证證]|[证證]件|卡[号號])"
    rf"[^\d\n]{{0,16}}?(?P<digits>[a-z]{{0,2}}\d(?:{_GAP}?\d){{5,30}})",
    re.IGNORECASE | re.ASCII,
)
_YEAR, _DAY = r"(?:19|20)\d\d", r"[0-3]?\d"
_DATE = rf"(?:{_YEAR}[-./]{_DAY}[-./]{_DAY}|{_DAY}[-./]{_DAY}[-./]{_YEAR})"
_AMOUNT = r"(?:\d{1,7}\.\d{1,2}|\d{1,3}(?:[ .]\d{3}){0,3}[ .]000|\d+0{6})"
_IMPERSONAL = re.compile(
    rf"{_DATE}(?:{_GAP}{_DATE})?(?: \d\d?)?|{_YEAR}(?:{_GAP}{_YEAR})+"
    rf"|{_AMOUNT}(?: ?[-/] ?{_AMOUNT})?|\d{{1,5}}0 ?- ?\d{{1,5}}0"  # an amount, or a range
    r"|\d+\.\d+|\d{1,3}(?:\.\d{1,3}){3}(?:/\d\d?)?"  # a decimal, or an IP address
    r"|[1-9]\d{0,2}(?:/[1-9]\d{0,2}){3,}"  # a choice of sizes
)
_LOCAL_PHONE = re.compile(rf"\d{{3}} ?- ?\d{{4}}|\d{{4}}(?!\.){_GAP}\d{{4}}")
_LEAST_DIGITS = 9
_may_be_personal = re.compile(r"[@＠\[(［（]|\d(?:\D{0,5}\d){3}").search


def masked(text: str) -> str:
    if not _may_be_personal(text):  # Every logged question comes here, and few have anything to hide.
        return text
    plain = text.translate(_PLAIN)
    spans = [match.span() for pattern in (_EMAIL, _IDENTITY) for match in pattern.finditer(plain)]
    spans += [match.span() for match in _DIGITS.finditer(plain) if _is_personal(match["digits"])]
    spans += [match.span("digits") for match in _LABELLED.finditer(plain) if _could_be_personal(match["digits"])]
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "*" * (end - start)
    return "".join(characters)


def _is_personal(digits: str) -> bool:
    is_long = sum(map(str.isdigit, digits)) >= _LEAST_DIGITS or (digits[0] == "+" and len(digits) > 7)
    return bool(is_long or _LOCAL_PHONE.fullmatch(digits)) and not _IMPERSONAL.fullmatch(digits)


def _could_be_personal(digits: str) -> bool:
    return not _IMPERSONAL.fullmatch(digits) or bool(_LOCAL_PHONE.fullmatch(digits))
