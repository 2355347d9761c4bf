"""Hides e-mail addresses, and phone, card and ID numbers. The text keeps its length, so offsets still hold."""

import re

_GAP = r"[ .\-–－\u00a0]"
_PERSONAL = re.compile(
    r"(?<![a-z0-9._%+-])[a-z0-9._%+-]{1,64}(?:[@＠]| ?[\[(]at[\])] ?)"
    r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){0,5}\.[a-z]{2,24}"
    # A run of digits in groups, whose length decides.
    rf"|(?<!\d)(?<!\d[.,])(?P<digits>\+?(?:\d{{1,3}}{_GAP}?)?(?:[(（]\d{{1,4}}[)）]{_GAP}?)?\d{{1,19}}(?:{_GAP}\d{{2,11}}){{0,5}})(?:x(?![a-z\d]))?",
    re.IGNORECASE,
)
# After one of these, a number is personal however short it is.
_LABELLED = re.compile(
    r"(?:\b(?:phone|mobile|tel|cell|fax|call|whatsapp|passport|licen[cs]e|ssn|iban|id (?:card|number|no))\b"
    r"|qq|电话|手机|微信|护照|身份证|证件|卡号)"
    rf"[^\d\n]{{0,16}}?(?P<number>[a-z]{{0,2}}\d(?:{_GAP}?\d){{5,30}})",
    re.IGNORECASE | re.ASCII,
)
_IMPERSONAL = re.compile(
    r"(?:19|20)\d\d([-.])\d\d\1\d\d(?: \d\d)?|\d\d?([-.])\d\d\2(?:19|20)\d\d(?: \d\d)?"  # a date
    r"|\d{1,3}(?:\.\d{1,3}){3}|\d+\.\d+|\d{1,3}(?:[ .]\d{3}){0,3}[ .]000|\d+0{6}"  # an IP address, or an amount
    r"|\d{1,5}0[-–]\d{1,5}0|(?:19|20)\d\d(?:[-– ](?:19|20)\d\d)+"  # a range
)
_LOCAL_PHONE = re.compile(r"\d{3,4}-\d{4}")
_LEAST_DIGITS = 9
_may_be_personal = re.compile(r"[@＠\[(]|\d(?:\D{0,3}\d){3}").search


def masked(text: str) -> str:
    if not _may_be_personal(text):  # Every logged question comes here, and few have anything to hide.
        return text
    return _LABELLED.sub(_after_label, _PERSONAL.sub(_if_personal, text))


def _if_personal(match: re.Match[str]) -> str:
    if digits := match["digits"]:
        is_long = sum(map(str.isdigit, digits)) >= _LEAST_DIGITS or (digits[0] == "+" and len(digits) > 7)
        if _IMPERSONAL.fullmatch(digits) or not (is_long or _LOCAL_PHONE.fullmatch(digits)):
            return match[0]
    return "*" * len(match[0])


def _after_label(match: re.Match[str]) -> str:
    if _IMPERSONAL.fullmatch(match["number"]) and not _LOCAL_PHONE.fullmatch(match["number"]):
        return match[0]
    return match[0].removesuffix(match["number"]) + "*" * len(match["number"])
