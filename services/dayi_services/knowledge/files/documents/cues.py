"""Signs of structure in text that has no markup."""

import re

from dayi_models.text.normalize import HAN

_NUMERAL = "[一二三四五六七八九十百零〇\\d]{1,6}"
BULLETS = "•·●○◦■□▪◆◇►➢✓‣\uf0a7\uf0b7\uf0d8\uf06c\uf06e\uf0fc"  # The last are Symbol's and Wingdings'.
MARKER = re.compile(
    rf"[{BULLETS}①-⑳]|[-*+–] |\(?(?:\d{{1,3}}|[a-z])[.)] |\d{{1,3}}\.(?=[{HAN}])"
    rf"|[(（]?(?:{_NUMERAL}|[a-z])[、）．]|\({_NUMERAL}\)"
)
LABEL = re.compile(rf"[A-Za-z][\w-]{{0,20}}(?: [\w-]{{1,20}}){{0,2}}: |\w{{1,6}}：|[{HAN}]{{1,6}}:")
STOPS = (".", "!", "?", ":", "。", "！", "？", "：", "；", "。”", '."', ".)", "。）")

_WIDE = re.compile(f"[{HAN}\u3000-\u30ff\uff00-\uff60]")
_FIRST_WORD = re.compile(f"[^\\s{HAN}]{{1,40}}|\\S|")
_HEADINGS = [
    re.compile(
        rf"第{_NUMERAL}(?:[章篇]|部分)(?:[\s：:、].*|[^，,]{{0,12}})|(?:Chapter|CHAPTER) \d{{1,3}}(?:[.:]? [A-Z].*)?"
    ),
    re.compile(rf"第{_NUMERAL}节(?:[\s：:、].*)?|[一二三四五六七八九十]{{1,3}}、[^，,：:]+"),
]
# Units rule out "1.5 GB of memory" and "2.5 公斤".
_NUMBERED = re.compile(
    rf"\d{{1,2}}((?:\.\d{{1,2}}){{1,4}})\.?\s+(?![元米克升吨万亿倍天]|公[斤里]|小时|千克|英寸)(?:[A-Z][a-z]{{2}}|[{HAN}]{{2}})[^，,：:]*"
)
_LONGEST_HEADING = 60  # columns
_NOT_ENDING_HEADINGS = (".", ",", ";", "。", "，", "；")
_LETTER = re.compile(r"[^\W\d]")
_DOT_LEADER = re.compile(r"(?:(?:[.·] ?){4}|(?:… ?){2}) {0,3}(?:\d{1,4}|[ivxlc]{1,9})\s*$")


def columns(text: str) -> int:
    """Its width in a terminal."""
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def first_word(text: str) -> str:
    match = _FIRST_WORD.match(text.lstrip())
    return match[0] if match else ""


def heading_level(line: str) -> int:
    """From its numbering, and 0 for a line that is not plainly a heading."""
    if columns(line) > _LONGEST_HEADING or line.endswith(_NOT_ENDING_HEADINGS):
        return 0
    if numbered := _NUMBERED.fullmatch(line):
        return len(_HEADINGS) + numbered[1].count(".")
    return next((level for level, pattern in enumerate(_HEADINGS, 1) if pattern.fullmatch(line)), 0)


def is_like_heading(line: str) -> bool:
    """Whether it could be one, given that its type stands out."""
    is_short = columns(line) <= 2 * _LONGEST_HEADING
    return is_short and not line.endswith(_NOT_ENDING_HEADINGS) and bool(_LETTER.search(line))


def is_contents_line(line: str) -> bool:
    """Dots that lead to a page number."""
    return bool(_DOT_LEADER.search(line[-40:]))
