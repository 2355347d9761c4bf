"""The text of a PDF page as lines, each with its place and type."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from dayi_services.knowledge.files.documents.blocks import UNSPACED
from dayi_services.knowledge.files.documents.cues import MARKER

LINE_END_HYPHEN = "\x02"  # PDFium's mark for one
LARGER = 1.15  # Type this much larger than the body's stands out.

_MARGIN = 0.13  # of the page's height
_WORD = re.compile(r"[^\s\x02]+\x02?")
_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.?")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi|bx\d|cmb\d", re.IGNORECASE)
_CELL_GAP = 1.0  # ems
# Fonts share glyphs between these and ordinary characters, and some PDFs name the wrong one. Unicode has no
# decomposition for the simplified radicals.
_RADICALS = "⺠民 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻑長 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞"
_RADICALS += " ⻝食 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻬齐 ⻮齿 ⻰龙 ⻳龟"
_ORDINARY = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in [*range(0x2E80, 0x2FD6), *range(0xFB00, 0xFB07)]},
    **{ord(pair[0]): pair[1] for pair in _RADICALS.split()},
    **dict.fromkeys([0, 0xAD, 0x200B, 0xFEFF], ""),
}
_STRAY_SPACE = re.compile(f"(?<={UNSPACED.pattern}) (?={UNSPACED.pattern})")


@dataclass(slots=True)
class Line:
    """Words that stand together. Each cell of a table's row is a line of its own."""

    text: str
    page: int
    left: float
    right: float
    y: float  # of its middle, downwards
    size: float
    bold: bool
    in_margin: bool  # at the top or bottom


class _Word(NamedTuple):
    text: str
    start: int
    left: float
    right: float
    y: float


def page_lines(page: pypdfium2.PdfTextPage, number: int, box: tuple[float, float, float, float]) -> list[Line]:
    text = page.get_text_range().replace("\ufffe", LINE_END_HYPHEN)
    if len(text) != page.count_chars():  # Boxes are looked up by index, so the slow way has to do.
        codes = (pdfium.FPDFText_GetUnicode(page, index) for index in range(page.count_chars()))
        text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
    lines = []
    for words in _together(page, text):
        first, last, longest = words[0], words[-1], max(words, key=lambda word: len(word.text))
        bold = all(_is_bold(page, index) for index in (longest.start, first.start, last.start + len(last.text) - 1))
        in_margin = not _MARGIN < (-longest.y - box[1]) / max(box[3] - box[1], 1) < 1 - _MARGIN
        if shown := _joined([word.text for word in words]):
            size = _size(page, longest.start)
            lines.append(Line(shown, number, first.left, last.right, longest.y, size, bold, in_margin))
    return lines


def _together(page: pypdfium2.PdfTextPage, text: str) -> Iterator[list[_Word]]:
    words: list[_Word] = []
    size = 0.0
    for word in _words(page, text):
        if words:
            last = words[-1]
            gap = size * (3 if len(words) == 1 and _is_label(last.text, word.text) else _CELL_GAP)
            if word.left - last.right > gap or abs(word.y - last.y) > size * 0.6 or word.right < last.left:
                yield words
                words = []
        if not words:
            size = _size(page, word.start)
        words.append(word)
    if words:
        yield words


def _is_label(word: str, following: str) -> bool:
    """A bullet or a section's number, which a tab parts from its text."""
    numbers_section = _NUMBER.fullmatch(word) and following.isalpha()
    return bool(numbers_section or MARKER.fullmatch(word) or MARKER.fullmatch(word + " "))


def _words(page: pypdfium2.PdfTextPage, text: str) -> Iterator[_Word]:
    matches = list(_WORD.finditer(text))
    if not matches:
        return
    # Measured along the text, so that a page on its side reads like any other.
    matrix = _matrix(page, matches[len(matches) // 2].start())
    angle = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) * math.pi / 2
    cos, sin = round(math.cos(angle)), round(math.sin(angle))
    first, last, raw = pdfium.FS_RECTF(), pdfium.FS_RECTF(), page.raw
    for match in matches:
        pdfium.FPDFText_GetLooseCharBox(raw, match.start(), first)
        pdfium.FPDFText_GetLooseCharBox(raw, match.end() - 1, last)
        left = min(first.left * cos + first.bottom * sin, first.right * cos + first.top * sin)
        right = max(last.left * cos + last.bottom * sin, last.right * cos + last.top * sin)
        y = ((first.left + first.right) * sin - (first.top + first.bottom) * cos) / 2
        yield _Word(match[0], match.start(), left, right, y)


def _joined(words: list[str]) -> str:
    text = _STRAY_SPACE.sub("", " ".join(words).translate(_ORDINARY))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()  # pairs up emoji's halves


def _matrix(page: pypdfium2.PdfTextPage, index: int) -> pdfium.FS_MATRIX:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(page.raw, index, matrix)
    return matrix


def _size(page: pypdfium2.PdfTextPage, index: int) -> float:
    matrix = _matrix(page, index)
    size = abs(float(pdfium.FPDFText_GetFontSize(page.raw, index))) * math.hypot(matrix.c, matrix.d)
    return round(size, 1) if 1 < size < 1000 else 10.0


def _is_bold(page: pypdfium2.PdfTextPage, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetFontInfo(page.raw, index, name, len(name), None)
    return bool(_BOLD.search(name.value))
