"""Labelled pairs, as a table."""

from collections.abc import Iterator, Mapping

from dayi_runtime.errors import invalid
from dayi_services.knowledge.files.cells import parse_yes_or_no
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.thread_records import PairRecord, made_id


def read(sheet: Sheet, notes: list[str]) -> Iterator[Found[PairRecord]]:
    for place, cells in sheet.read(notes):
        with at(place):
            if "duplicate" not in cells:
                raise invalid("The pair has no label. Put 1 or 0 under 'duplicate'.")
            duplicate = parse_yes_or_no(cells["duplicate"])
            pair = PairRecord(id_of(sheet.place, cells), cells.get("a", ""), cells.get("b", ""), duplicate)
            pair.check()
        yield Found(pair, place, may_repeat=True)


def id_of(file: str, fields: Mapping[str, object]) -> str:
    """Two files may label the same pair."""
    return made_id("p", file, fields.get("a"), fields.get("b"))
