"""From the rows of a table to entries, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from dayi_runtime.errors import invalid, shorten
from dayi_runtime.language import LANGUAGES, script
from dayi_services.knowledge.files.cells import format_pairs, parse_pairs, parse_yes_or_no, split_list
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.ids import give_row_ids, respell_ids
from dayi_services.knowledge.files.sheets import Row
from dayi_services.knowledge.records import FollowUp, Record

# Fields that have a column of the same name.
_MARKS = ("draft", "context_only", "refusal")
_TEXTS = ("end_date", "source")
EXPORTED = ("id", "question", "answer", *(f"answer_{code}" for code in LANGUAGES), "tags", "follow_ups")
_PLAIN = {"id", "question", "phrasings", "answer"}


def read(cells: Iterable[Row], row_per_phrasing: bool = False, is_export: bool = False) -> list[Found[Record]]:
    rows = [Found(_record(row, place), place) for place, row in cells]
    respell_ids([row.record for row in rows if row.record.id], is_export)
    give_row_ids([row.record for row in rows if not row.record.id], row_per_phrasing)
    groups: defaultdict[str, list[Found[Record]]] = defaultdict(list)
    for row in rows:
        groups[row.record.id].append(row)
    return [_join(group) for group in groups.values()]


def _record(cells: dict[str, str], place: str) -> Record:
    """A row as an entry of its own, which may lack what other rows of its id have."""
    phrasings = split_list(cells["phrasings"]) if "phrasings" in cells else []
    question = cells.get("question") or (phrasings.pop(0) if phrasings else "")
    if not question and "id" not in cells:
        raise invalid(f"{place}: The question is empty.")
    answers: dict[str, str] = {
        language: cells[f"answer_{language}"] for language in LANGUAGES if f"answer_{language}" in cells
    }
    answer = cells.get("answer") or next(iter(answers.values()), "")
    record = Record(cells.get("id", ""), question, answer, phrasings, answers)
    if not cells.keys() <= _PLAIN:
        with at(place):
            for field in cells.keys() & _MARKS:
                setattr(record, field, parse_yes_or_no(cells[field]))
            for field in cells.keys() & _TEXTS:
                setattr(record, field, cells[field])
            record.draft |= "enabled" in cells and not parse_yes_or_no(cells["enabled"])
            record.internal = parse_yes_or_no(cells["internal"]) if "internal" in cells else None
            pairs = parse_pairs(cells.get("tags", ""))
            record.tags = dict(pairs)
            if len(record.tags) < len(set(pairs)):
                raise invalid("A tag has two values, and can have only one.")
            record.follow_ups = [FollowUp(*pair) for pair in parse_pairs(cells.get("follow_ups", ""))]
    return record


def _join(rows: Sequence[Found[Record]]) -> Found[Record]:
    entry, first_place, _ = rows[0]
    questions = [text for row, *_ in rows for text in (row.question, *row.phrasings) if text]
    entry.question, *entry.phrasings = questions or [""]
    for row, place, _ in rows[1:]:
        entry.follow_ups += [link for link in row.follow_ups if link not in entry.follow_ups]
        entry.internal = entry.internal if entry.internal or row.internal is None else row.internal
        for field in ("answer", *_MARKS, *_TEXTS):
            setattr(entry, field, getattr(entry, field) or getattr(row, field))
        answers = row.answers
        if row.answer not in ("", entry.answer, *answers.values()):
            # Rows in two languages may each have their own answer. Any other difference is a mistake.
            answers = {script(row.answer): row.answer} | answers
            if script(row.answer) == script(entry.answer):
                raise _disagreement(place, entry, "answer", first_place)
        for name, kept, new in (("answer", entry.answers, answers), ("tag", entry.tags, row.tags)):
            if any(kept.setdefault(key, value) != value for key, value in new.items()):
                raise _disagreement(place, entry, name, first_place)
    with at(first_place):
        entry.check()
    return Found(entry, first_place)


def _disagreement(place: str, entry: Record, field: str, first_place: str) -> Exception:
    first_row = first_place.rpartition(", ")[2]
    return invalid(
        f"{place}: The id {shorten(entry.id)} has another {field} in {first_row}. Rows that share an id are one entry."
    )


def write(records: Sequence[Record]) -> Iterator[list[str]]:
    used = [field for field in ("internal", *_MARKS, *_TEXTS) if any(getattr(record, field) for record in records)]
    yield [*EXPORTED, *used]
    for record in records:
        answers = [record.answer, *(record.answers.get(language, "") for language in LANGUAGES)]
        labels = [
            format_pairs(list(record.tags.items())),
            format_pairs([(link.id, link.text) for link in record.follow_ups]),
            *(
                getattr(record, field) if field in _TEXTS else "yes" if getattr(record, field) else "no"
                for field in used
            ),
        ]
        yield [record.id, record.question, *answers, *labels]
        # The rest is left blank, so that whoever edits the sheet changes an answer in one place.
        for phrasing in record.phrasings:
            yield [record.id, phrasing, *[""] * (len(answers) + len(labels))]
