"""What every document reader yields."""

import msgspec


class Passage(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A stretch of a document that is retrieved and read as one."""

    # Plain and readable: no markup, a line for each list item, and each table cell after its column's name.
    text: str
    # Three numbers for each run that is the document's own: its offset here, its offset there, and its length.
    # Text between runs, such as a repeated column name, is context and never starts or ends an answer.
    runs: list[int]
    section: list[str] = []  # the headings above it, outermost first
    page: int = 0  # from 1, or 0 where the format has none
    anchor: str = ""  # the nearest HTML id above it
    # What a reply shows of it, in Markdown: each paragraph, list item, row or code block that starts in it. A table's
    # first row comes with its header.
    blocks: list[str] = []


class Layout(msgspec.Struct):
    text: str  # what offsets count in: Markdown and plain text as given, and what was extracted from the rest
    passages: list[Passage]
    title: str = ""
    url: str = ""
