"""Ids for entries whose file gives none."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from dayi_models.text.normalize import exact_key, fold
from dayi_services.knowledge.records import Record

# Answers that unrelated questions share by chance.
_YES_OR_NO = re.compile(r"(?:(?:yes|no|sure|ok|none|not)\b|[不没]|可以|是的?|有|能|支持|需要|会).{0,16}", re.IGNORECASE)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


class Ids:
    """Ids come from the standard question, so that they last while answers change and rows move."""

    def __init__(self, scope: str = "") -> None:
        self._scope = scope
        self._taken: dict[str, int] = {}

    def name(self, entry: Record) -> str:
        return self._scope + exact_key(fold(entry.question)) + repr(sorted(entry.tags.items()))

    def next(self, name: str) -> str:
        self._taken[name] = self._taken.get(name, 0) + 1
        return "q" + digest(f"{name} {self._taken[name]}")


def give_ids(entries: Sequence[Record], scope: str = "") -> None:
    ids = Ids(scope)
    for entry in entries:
        entry.id = entry.id or ids.next(ids.name(entry))


def give_row_ids(rows: Sequence[Record], row_per_phrasing: bool) -> None:
    """Rows of one entry get the same id. `row_per_phrasing` is for a file that is known to have that layout."""
    outcomes = [(row.answer, repr((row.answers, row.tags)) if row.answers or row.tags else "") for row in rows]
    counts = Counter(outcome for outcome in outcomes if outcome[0] and not _YES_OR_NO.fullmatch(outcome[0]))
    # Otherwise it is the layout only if most rows repeat an answer.
    row_per_phrasing |= sum(count for count in counts.values() if count > 1) > len(rows) / 2
    ids = Ids()
    given: dict[tuple[str, object], str] = {}
    for row, outcome in zip(rows, outcomes, strict=True):
        name = ids.name(row)
        group = "" if row_per_phrasing and outcome in counts else name, outcome
        if group not in given:
            given[group] = ids.next(name)
        row.id = given[group]


def respell_ids(rows: Sequence[Record], is_export: bool) -> None:
    """Ids that differ only in case or width are one id typed twice, unless their answers differ.

    An export states each entry once, so there they are also two ids when both come with an answer, or need none.
    """
    alike: defaultdict[str, list[Record]] = defaultdict(list)
    for row in rows:
        alike[fold(row.id)].append(row)
    for group in (group for group in alike.values() if len(group) > 1):
        stated = {row.id for row in group if is_export and (row.answer or row.draft or row.refusal)}
        if len(stated) <= 1 and len({row.answer for row in group} - {""}) <= 1:
            [(commonest, _)] = Counter(row.id for row in group).most_common(1)
            for row in group:
                row.id = commonest
