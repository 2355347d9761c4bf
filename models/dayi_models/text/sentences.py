"""Finds where English and Chinese sentences start and end."""

import re

from dayi_models.text.lexicon import FUNCTION_WORDS
from dayi_models.text.normalize import has_han

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
# A straight quote that touches the next word opens it.
_STOP = re.compile(r"([.!?…。！？｡]+)((?:[”’」』》）】)\]]|[\"'](?!\w))*)\s*")
_LAST_WORD = re.compile(r"[A-Za-z.]*+$")
_NEXT_WORD = re.compile(r"[(\"'“‘]?([A-Za-z]{0,20})(\.?)")
_LIST_NUMBER = re.compile(r"\s{0,20}(?:\d{1,3}(?:\.\d{1,3}){0,5}|[A-Za-z]|[ivx]{1,4})\.")
_DOTTED = re.compile(r"[A-Z]|(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_LOOK_BACK = 12

_NEVER_LAST = frozenset("mr mrs ms dr prof rev mt e.g i.e eg ie cf vs viz approx incl excl esp".split())
_BEFORE_NUMBER = frozenset("no nos art ch chap sec p pp para vol fig figs eq ref tel ext ver v ca rs".split())
_SOMETIMES_LAST = frozenset(
    "etc inc ltd co corp jr sr st ave rd blvd dept govt al min max hr hrs oz lb lbs ft sq "
    "jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun".split()
)


def sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it. A line break ends one."""
    found = []
    for match in _LINE.finditer(text):
        line, start = match[0], 0
        for end in [*(stop.end() for stop in _STOP.finditer(line) if _ends_sentence(line, stop)), len(line)]:
            if sentence := line[start:end].strip():
                first = match.start() + line.index(sentence[0], start)
                found.append((first, first + len(sentence)))
            start = end
    return found


def _ends_sentence(line: str, stop: re.Match[str]) -> bool:
    marks, closers = stop.groups()
    following = line[stop.end() : stop.end() + 1]
    spaced = stop.end() > stop.end(2)
    if following in ",;:，；：、":
        return False
    if "。" in marks or "｡" in marks:
        return True
    if not spaced:
        if closers or marks[-1] == "…":  # 点击“忘记密码？”按钮
            return False
        if marks[-1] in "！？":
            return True
        return bool(has_han(following) and (marks[-1] != "." or has_han(line[stop.start() - 1 : stop.start()])))
    if marks != "." or closers:
        return not following.islower()
    return _is_full_stop(line, stop)


def _is_full_stop(line: str, stop: re.Match[str]) -> bool:
    if _LIST_NUMBER.fullmatch(line, 0, stop.end(1)):
        return False
    last = _LAST_WORD.search(line, max(0, stop.start() - _LOOK_BACK), stop.start())
    following = _NEXT_WORD.match(line, stop.end())
    assert last and following  # Both match the empty string.
    word = last[0].lower()
    if word in _NEVER_LAST and not last[0].isupper() and not line[last.start() - 1 : last.start()].isdigit():
        return False
    if word in _BEFORE_NUMBER and line[stop.end()].isdigit():
        return False
    if word in _SOMETIMES_LAST or _DOTTED.fullmatch(last[0]):
        # "Acme Inc. The…" and "plan B. It…", but not "Acme Inc. Europe" or "J. A. Smith".
        return following[1].istitle() and following[1].lower() in FUNCTION_WORDS and not following[2]
    return True
