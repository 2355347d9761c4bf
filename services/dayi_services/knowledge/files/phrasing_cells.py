"""The ways in which people's sheets list an entry's phrasings, brought to one: a column of phrasings."""

from dayi_services.knowledge.files.cells import parse_yes_or_no, split_list
from dayi_services.knowledge.files.found import at, note_each
from dayi_services.knowledge.files.sheets import Row, Sheet

_RUNNING_ON = tuple(",:;，：；、")


def read(sheet: Sheet, notes: list[str]) -> list[Row]:
    rows = _with_continuations_joined(list(sheet.read(notes)))
    ids = [cells["id"] for _, cells in rows if "id" in cells]
    # A sheet that has a place for phrasings, as Dayi's exports do, means each question cell whole.
    if len(set(ids)) == len(ids) and not {"phrasings", "follow_ups"} & set(sheet.header.roles):
        split = []
        for _, cells in rows:
            if questions := _several(cells.get("question", "")):
                cells["question"], cells["phrasings"] = questions[0], "\n".join(questions[1:])
                split.append(questions[0])
        note_each(notes, sheet.place, "Questions with several lines or a | were read as several phrasings", split)
    return rows


def _with_continuations_joined(rows: list[Row]) -> list[Row]:
    """A row with only a phrasing, perhaps after the same question again, belongs to the entry above it."""
    joined: list[Row] = []
    more: dict[int, list[str]] = {}
    for place, cells in rows:
        above = joined[-1][1] if joined and "phrasings" in cells else {}
        if above and all(role in ("phrasings", "internal") or above.get(role) == cell for role, cell in cells.items()):
            with at(place):
                above |= {"internal": "yes"} if parse_yes_or_no(cells.get("internal", "")) else {}
            more.setdefault(len(joined) - 1, [above.get("phrasings", "")]).append(cells["phrasings"])
        else:
            joined.append((place, cells))
    for index, phrasings in more.items():
        joined[index][1]["phrasings"] = "\n".join(phrasings)
    return joined


def _several(cell: str) -> list[str]:
    """Empty for one question, even if it runs over lines or speaks of the | sign."""
    if ("\n" not in cell and "|" not in cell) or len(parts := split_list(cell)) < 2:
        return []
    if all(part.endswith(("?", "？")) for part in parts):
        return parts
    goes_on = parts[0][0].isupper() and any(part[0].islower() for part in parts[1:])
    return [] if goes_on or any(part.endswith(_RUNNING_ON) for part in parts[:-1]) else parts
