"""Finds a table's header, and what each column holds."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from dayi_models.text.normalize import fold
from dayi_services.knowledge.files import column_names as names

HEADER_ROWS = 30  # how far down the header may be


class Header(NamedTuple):
    row: int  # or the row above the first entry, where there is none
    titles: Sequence[str]
    roles: list[str | None]  # for each column; None when Dayi has no use for it
    layout: Layout
    guessed: bool = False  # No title told where the entries start.


class Layout:
    """A kind of table."""

    def __init__(
        self,
        patterns: Mapping[str, str],
        fits: Callable[[set[str | None]], object],
        example: str = "",
        loose: Mapping[str, str] | None = None,
    ) -> None:
        """`fits` says whether a row with some roles is the header."""
        self._role = _any_of(patterns)
        self._loose_role = _any_of(loose) if loose else None
        self.roles = list(patterns)
        self.fits = fits
        self.example = example

    def header(self, number: int, row: Sequence[str]) -> Header | None:
        roles = [self.role_of(cell) for cell in row]
        if self._loose_role and not self.fits(set(roles)):
            loose = [_role_of(self._loose_role, cell) for cell in row]
            roles = [role or (None if other in roles else other) for role, other in zip(roles, loose, strict=True)]
        return Header(number, row, roles, self) if self.fits(set(roles)) else None

    def role_of(self, title: str) -> str | None:
        return _role_of(self._role, title)


def _any_of(patterns: Mapping[str, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in patterns.items()))


def _role_of(roles: re.Pattern[str], title: str) -> str | None:
    if not title:
        return None
    name = fold(title[:80])
    # "Answer (en)" counts whole, and "问题（必填）" without its remark.
    for candidate in (name, re.split(r"[(\[]", name)[0]):
        if match := roles.fullmatch(re.sub(r"[\W_]", "", candidate)):
            return match.lastgroup
    return None


def find_header(rows: Iterable[Sequence[str]], layouts: Sequence[Layout]) -> Header | None:
    for number, row in enumerate(islice(rows, HEADER_ROWS)):
        for layout in layouts:
            if header := layout.header(number, row):
                return header
    return None


def examples(layouts: Sequence[Layout]) -> str:
    ordered = sorted(layouts, key=lambda layout: layout is not ENTRIES)
    return "; or ".join(layout.example for layout in ordered if layout.example)


def _is_of_threads(roles: set[str | None]) -> bool:
    """An FAQ sheet may name an author or a date too, but seldom both."""
    telling = roles & {"thread_id", "answer_id", "votes", "accepted", "asker"}
    signed = roles & {"author", "author_name"} and roles & {"body", "score", "date", "answer_date", "thread_date"}
    return "question" in roles and bool(telling or signed)


def _is_of_azure(roles: set[str | None]) -> bool:
    """QnA Maker's older files stop at Metadata."""
    return roles >= {"question", "answer"} and ("qna_id" in roles or roles >= {"source", "metadata"})


ENTRIES = Layout(
    names.ENTRY_NAMES,
    lambda roles: roles & {"question", "phrasings"} and roles & {"answer", "answer_en", "answer_zh"},
    "'question' and 'answer' (or 问题 and 答案)",
    names.LOOSE_ENTRY_NAMES,
)
THREADS = Layout(names.THREAD_NAMES, _is_of_threads, "'thread_id' and 'question'")
PAIRS = Layout(names.PAIR_NAMES, lambda roles: roles >= {"a", "b", "duplicate"}, "'a', 'b' and 'duplicate'")
LABELLED = Layout(names.ENTRY_NAMES, lambda roles: roles >= {"question", "id"}, "'question' and 'id'")
AZURE = Layout(names.AZURE_NAMES, _is_of_azure)
MAXKB = Layout(names.MAXKB_NAMES, lambda roles: "content" in roles)
SYNONYMS = Layout({"words": "synonyms|同义词", "other": ".+"}, lambda roles: roles - {None} == {"words"})
CAN_BE_INTERNAL = THREADS, AZURE, MAXKB, ENTRIES
CONTENT = THREADS, AZURE, MAXKB, ENTRIES, PAIRS, SYNONYMS  # A header is of the first that it fits.
