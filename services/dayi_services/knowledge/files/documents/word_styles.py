"""What Word's styles and list definitions say about a paragraph."""

import re
from collections.abc import Iterator
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
ON = ("1", "true", "on")

type Element = Any  # lxml's, which has no types

_HEADING_NAME = re.compile(r"(?:heading|标题|標題) ?([1-9])")
_CONTENTS_NAME = re.compile(r"toc ?(?:\d|heading|标题)|(?:目录|目錄|contents) ?\d|table of figures")
_DEEPEST_LEVEL = 8  # of a list, in Word
_LONGEST_CHAIN = 20  # of styles based on one another, which a damaged file may close into a loop


def value(element: Element, *path: str) -> str | None:
    """The `val` of a descendant. One that is present without it is switched on."""
    for tag in path:
        if element is None:
            break
        element = next(element.iterchildren(W + tag), None)
    return None if element is None else str(element.get(W + "val", "1"))


def number(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else default


class Styles:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in styles.iterchildren(W + "style")}
        self._inherited: dict[tuple[str | None, ...], str | None] = {}
        self._lists = {each.get(W + "numId"): each for each in _children(numbering, "num")}
        self._levels = {
            (each.get(W + "abstractNumId"), level.get(W + "ilvl")): level
            for each in _children(numbering, "abstractNum")
            for level in _children(each, "lvl")
        }
        self._counts: dict[str | None, dict[int, int]] = {}
        self._started: set[tuple[str | None, int]] = set()

    def heading_level(self, paragraph: Element) -> int | None:
        """0 for the title."""
        if (outline := value(paragraph, "pPr", "outlineLvl")) is None:
            for style in self._chain(value(paragraph, "pPr", "pStyle")):
                name = (value(style, "name") or "").lower()
                if name in ("title", "标题", "標題"):
                    return 0
                if name in ("subtitle", "副标题"):
                    return None
                if named := _HEADING_NAME.fullmatch(name):
                    return int(named[1])
                if (outline := value(style, "pPr", "outlineLvl")) is not None:
                    break
        return level + 1 if (level := number(outline, 9)) < 9 else None

    def is_contents(self, paragraph: Element) -> bool:
        name = self._from_style(value(paragraph, "pPr", "pStyle"), "name")
        return bool(name and _CONTENTS_NAME.fullmatch(name.lower()))

    def has_header_row(self, table: Element) -> bool:
        """Whether the table's style sets its first row apart."""
        if table.find(f"{W}tblPr/{W}tblLook[@{W}firstRow='0']") is not None:
            return False
        styles = self._chain(value(table, "tblPr", "tblStyle"))
        return any(style.find(f"{W}tblStylePr[@{W}type='firstRow']") is not None for style in styles)

    def has(self, run: Element, paragraph_style: str | None, quality: str) -> bool:
        if next(run.iterchildren(W + "rPr"), None) is None:
            return self._from_style(paragraph_style, "rPr", quality) in ON
        setting = (
            value(run, "rPr", quality)
            or self._from_style(value(run, "rPr", "rStyle"), "rPr", quality)
            or self._from_style(paragraph_style, "rPr", quality)
        )
        return setting in ON

    def setting(self, paragraph: Element, *path: str) -> str | None:
        return value(paragraph, "pPr", *path) or self._from_style(value(paragraph, "pPr", "pStyle"), "pPr", *path)

    def next_marker(self, paragraph: Element) -> str | None:
        """Counts the paragraph in its list. None when it is in none."""
        list_id = self.setting(paragraph, "numPr", "numId")
        if list_id in (None, "0"):
            return None
        depth = min(number(self.setting(paragraph, "numPr", "ilvl"), 0), _DEEPEST_LEVEL)
        definition = value(self._lists.get(list_id), "abstractNumId")
        level = self._levels.get((definition, str(depth)))
        counts = {above: count for above, count in self._counts.get(definition, {}).items() if above <= depth}
        counts[depth] = counts[depth] + 1 if depth in counts else number(value(level, "start"), 1)
        if (list_id, depth) not in self._started:
            self._started.add((list_id, depth))
            for override in _children(self._lists.get(list_id), "lvlOverride"):
                if override.get(W + "ilvl") == str(depth):
                    counts[depth] = number(value(override, "startOverride"), counts[depth])
        self._counts[definition] = counts
        match value(level, "numFmt"):
            case "bullet" | "none" | None:
                return "- "
            case "lowerLetter" | "upperLetter" as letters if 1 <= counts[depth] <= 26:
                return chr(ord("a" if letters == "lowerLetter" else "A") + counts[depth] - 1) + ". "
        return f"{counts[depth]}. "

    def _from_style(self, style_id: str | None, *path: str) -> str | None:
        key = (style_id, *path)
        if key not in self._inherited:
            self._inherited[key] = next(filter(None, (value(style, *path) for style in self._chain(style_id))), None)
        return self._inherited[key]

    def _chain(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(_LONGEST_CHAIN):
            if (style := self._styles.get(style_id)) is None:
                return
            yield style
            style_id = value(style, "basedOn")


def _children(element: Element, tag: str) -> list[Element]:
    return [] if element is None else list(element.iterchildren(W + tag))
