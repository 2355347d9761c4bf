"""Finds where parsed text stands in its source, since the parsers give only lines, or nothing."""

import re

from dayi_services.knowledge.files.documents.blocks import Piece

_WORD = re.compile(r"\s+|[^\s|]+|\|")


class Cursor:
    """Moves only forwards, so it must be shown the markup that it should step over too."""

    def __init__(self, source: str, searched: str) -> None:
        """`searched` is the source as the parser sees it, character for character."""
        self.source, self.searched = source, searched
        self.at, self.start, self.end = 0, 0, len(source)

    def enter(self, start: int, end: int) -> None:
        self.at, self.start, self.end = max(self.at, start), start, end

    def take(self, text: str) -> list[Piece]:
        start = self.searched.find(text, self.at, self.end)
        if start < 0:
            return [Piece(text)]
        self.at = start + len(text)
        if self.source.startswith(text, start):
            return [Piece(text, start)]
        return [Piece(each, at if self.source[at] == each else None) for at, each in enumerate(text, start)]

    def take_words(self, text: str) -> list[Piece]:
        """For text whose spacing the parser changes, or whose "|" it unescapes."""
        words = _WORD.findall(text)
        return [piece for word in words for piece in ([Piece(word)] if word.isspace() else self.take(word))]
