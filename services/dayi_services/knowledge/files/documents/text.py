"""Plain text, whose structure has to be guessed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dayi_models.text.lexicon import FUNCTION_WORDS
from dayi_services.knowledge.files.documents.blocks import UNSPACED, Block, Document, Piece, flow
from dayi_services.knowledge.files.documents.cues import LABEL, MARKER, STOPS, columns, first_word, heading_level

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_RULE = re.compile(r"([=\-~*_#─━═])\1{2,}+")
_WRAP_COLUMNS = range(36, 133)  # Narrower lines are a list, and wider ones are whole paragraphs.
_RAGGED = 0.85  # People who wrap by hand leave lines a little short.


def read(text: str) -> Document:
    paragraphs: list[list[Piece]] = [[]]
    for match in _LINE.finditer(text):
        if match[1].strip():
            paragraphs[-1].append(Piece(match[1].rstrip(), match.start()))
        elif paragraphs[-1]:
            paragraphs.append([])
    underlines: list[str] = []
    blocks = [block for lines in paragraphs for block in _blocks(lines, underlines)]
    # "1.1 Cable" straight above "1.2 Charger" is a list, or a table of contents.
    for pair in [pair for pair in pairwise(blocks) if _are_numbered_alike(*pair)]:
        for block in pair:
            block.kind = "item"
    return Document(blocks)


def _are_numbered_alike(one: Block, other: Block) -> bool:
    return one.kind == other.kind == "heading" and 0 < heading_level(one.text) == heading_level(other.text)


def _blocks(lines: list[Piece], underlines: list[str]) -> Iterator[Block]:
    """`underlines` gets each character that underlines a heading, since their order gives the levels."""
    is_rule = [bool(_RULE.fullmatch(line.text.strip())) for line in lines]
    prose: list[Piece] = []
    for index, line in enumerate(lines):
        words = line.text.strip()
        level = 0 if prose and not prose[-1].text.endswith(STOPS) else heading_level(words)
        if not prose and not is_rule[index] and is_rule[index + 1 : index + 2] == [True] and _can_head(words):
            if (mark := lines[index + 1].text[-1]) not in underlines:
                underlines.append(mark)
            level = underlines.index(mark) + 1
        elif level:
            runs_on = index + 1 < len(lines) and lines[index + 1].text.lstrip()[0].islower()
            level = 0 if runs_on else level + len(underlines)
        if is_rule[index] or level:
            yield from _prose(prose)
            prose = []
        if level:
            yield Block("heading", flow([line]), level)
        elif not is_rule[index]:
            prose.append(line)
    yield from _prose(prose)


def _can_head(words: str) -> bool:
    return columns(words) <= 80 and not words.endswith((".", "。", ",", "，"))


def _prose(lines: list[Piece]) -> Iterator[Block]:
    width = max((columns(line.text) for line in lines), default=0)
    # Text is hard-wrapped when a line that had no room for the next word stops in the middle of a sentence.
    full = [pair for pair in pairwise(line.text for line in lines) if _is_full(*pair, width)]
    wrapped = width in _WRAP_COLUMNS and any(_is_mid_sentence(*pair) for pair in full)
    groups: list[list[Piece]] = []
    for line in lines:
        if groups and _continues(groups[-1][-1].text, line.text, width if wrapped else 0):
            groups[-1] += [Piece("\n"), line]
        else:
            groups.append([line])
    for group in groups:
        yield Block("item" if MARKER.match(group[0].text.lstrip()) else "paragraph", flow(group))


def _is_full(line: str, following: str, width: int) -> bool:
    return columns(line) + 1 + columns(first_word(following)) > width * _RAGGED


def _is_mid_sentence(line: str, following: str) -> bool:
    following = following.lstrip()
    if line.endswith(STOPS) or MARKER.match(following) or LABEL.match(following):
        return False
    if UNSPACED.match(line[-1]) and not following[0].islower():
        return "。" in line + following  # Chinese has no capitals to tell by.
    last = line.rsplit(maxsplit=1)[-1]
    return following[0].islower() or last in FUNCTION_WORDS or (last.islower() and following.endswith(STOPS))


def _continues(line: str, following: str, width: int) -> bool:
    following = following.lstrip()
    if not width or MARKER.match(following):
        return False
    if LABEL.match(following) and (LABEL.match(line.lstrip()) or not following[0].islower()):
        return False
    return _is_full(line, following, width) or (following[0].islower() and not line.endswith(STOPS))
