"""From the rows of a table to entries, and back."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from dayi_models.text.normalize import exact_key, fold
from dayi_runtime.errors import invalid, shorten
from dayi_runtime.language import LANGUAGES, script
from dayi_services.knowledge.files.cells import format_pairs, parse_pairs, parse_yes_or_no, split_list
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.files.sheets import Sheet
from dayi_services.knowledge.records import FollowUp, Record

# Answers that unrelated questions share by chance.
_YES_OR_NO = re.compile(r"(?:(?:yes|no|sure|ok|none|not)\b|[不没]|可以|是的?|有|能|支持|需要|会).{0,16}", re.IGNORECASE)


def read(sheets: Sequence[Sheet], notes: list[str]) -> list[Found[Record]]:
    rows = [Found(_record(cells, place), place) for sheet in sheets for place, cells in sheet.read(notes)]
    _give_ids([record for record, *_ in rows if not record.id])
    _respell_ids([record for record, *_ in rows])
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
    if cells.keys() & {"tags", "follow_ups", "internal"}:
        with at(place):
            record.internal = parse_yes_or_no(cells.get("internal", "")) or None
            pairs = parse_pairs(cells.get("tags", ""))
            record.tags = dict(pairs)
            if len(record.tags) < len(set(pairs)):
                raise invalid("A tag has two values, and can have only one.")
            record.follow_ups = [FollowUp(*pair) for pair in parse_pairs(cells.get("follow_ups", ""))]
    return record


def _give_ids(rows: Sequence[Record]) -> None:
    """Ids come from the standard question, so that they last while answers change and rows move."""

    def outcome(row: Record) -> tuple[str, str]:
        return row.answer, repr((row.answers, row.tags))

    # A row for each phrasing is the file's layout only if most of its rows repeat an answer.
    counts = Counter(outcome(row) for row in rows if row.answer and not _YES_OR_NO.fullmatch(row.answer))
    row_per_phrasing = sum(count for count in counts.values() if count > 1) > len(rows) / 2
    ids: dict[tuple[str, object], str] = {}
    taken: Counter[str] = Counter()
    for row in rows:
        name = exact_key(fold(row.question)) + repr(sorted(row.tags.items()))
        group = "" if row_per_phrasing and outcome(row) in counts else name, outcome(row)
        if group not in ids:
            taken[name] += 1
            ids[group] = "q" + hashlib.sha256(f"{name} {taken[name]}".encode()).hexdigest()[:10]
        row.id = ids[group]


def _respell_ids(rows: Sequence[Record]) -> None:
    """Ids that differ only in case or width are one id typed twice, unless their answers differ."""
    alike: defaultdict[str, list[Record]] = defaultdict(list)
    for row in rows:
        alike[fold(row.id)].append(row)
    for group in alike.values():
        if len({row.answer for row in group} - {""}) <= 1:
            [(commonest, _)] = Counter(row.id for row in group).most_common(1)
            for row in group:
                row.id = commonest


def _join(rows: Sequence[Found[Record]]) -> Found[Record]:
    entry, first_place, _ = rows[0]
    questions = [text for row, *_ in rows for text in (row.question, *row.phrasings) if text]
    entry.question, *entry.phrasings = questions or [""]
    for row, place, _ in rows[1:]:
        entry.follow_ups += [link for link in row.follow_ups if link not in entry.follow_ups]
        entry.answer, entry.internal = entry.answer or row.answer, entry.internal or row.internal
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
    internal = ["internal"] if any(record.internal for record in records) else []
    yield ["id", "question", "answer", *(f"answer_{code}" for code in LANGUAGES), "tags", "follow_ups", *internal]
    for record in records:
        answers = [record.answer, *(record.answers.get(language, "") for language in LANGUAGES)]
        labels = [
            format_pairs(list(record.tags.items())),
            format_pairs([(link.id, link.text) for link in record.follow_ups]),
            *("yes" if record.internal else "no" for _ in internal),
        ]
        yield [record.id, record.question, *answers, *labels]
        # The rest is left blank, so that whoever edits the sheet changes an answer in one place.
        for phrasing in record.phrasings:
            yield [record.id, phrasing, *[""] * (len(answers) + len(labels))]
