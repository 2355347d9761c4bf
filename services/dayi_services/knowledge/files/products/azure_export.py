"""Writes the table that Azure question answering imports."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from datetime import date

import msgspec

from dayi_runtime.errors import invalid, shorten
from dayi_runtime.numbering import number_of
from dayi_services.knowledge.files import delimited, workbook
from dayi_services.knowledge.files.products.assembly import Remarks
from dayi_services.knowledge.records import Record

_TITLES = ["Question", "Answer", "Source", "Metadata", "SuggestedQuestions", "IsContextOnly", "Prompts", "QnaId"]
_BEFORE_N = re.compile(r"(?<!\\)\\++(?=[n\n])")
_LIST = re.compile(r"[-+] ")
_NOT_IN_TAGS = re.compile(r"[:：|\r\n\t]|^\[\[")


def write_tsv(records: Sequence[Record], notes: list[str]) -> bytes:
    rows = list(_rows(records, notes))
    if any("\t" in cell for row in rows for cell in row):
        notes.append("Azure's .tsv cannot hold tabs, so they became spaces. Export to .xlsx to keep them.")
    plain = [[cell.replace("\t", " ").strip() for cell in row] for row in rows]
    rows = [list(map(_never_a_formula, row)) for row in plain]
    if any(_never_a_formula(cell).lstrip() != cell for row in plain for cell in row):
        notes.append(
            "Cells that a spreadsheet would run as formulas start with an apostrophe, which Azure will show. "
            "Export to .xlsx to do without it."
        )
    text = "".join("\t".join(row) + "\n" for row in rows)
    if delimited.is_quoted(text):  # Its own quotation marks would pass for a spreadsheet's.
        csv.writer(output := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
        text = output.getvalue()
    return text.encode("utf-8-sig")


def _never_a_formula(cell: str) -> str:
    """Azure would show an apostrophe, so a Markdown list gets a space, which leaves it a list."""
    return f" {cell}" if _LIST.match(cell) else delimited.escape_formula(cell)


def write_xlsx(records: Sequence[Record], notes: list[str]) -> bytes:
    return workbook.write_rows("QnAs", _rows(records, notes))


def _rows(records: Sequence[Record], notes: list[str]) -> Iterator[list[str]]:
    remarks = Remarks()
    kept = {record.id: record for record in records if _is_for_anyone(record, remarks)}
    numbered: dict[int, str] = {}
    yield _TITLES
    for record in kept.values():
        if (other := numbered.setdefault(number_of(record.id), record.id)) != record.id:
            raise invalid(f"Entries {shorten(other)} and {shorten(record.id)} would share a QnaId. Rename one.")
        if set(record.answers.values()) - {record.answer}:
            remarks.add("Each entry has one answer, so those in a second language were left out", record.id)
        if record.end_date:
            remarks.add("End dates were left out", record.id)
        rest = [_escaped(record.answer), " ".join(record.source.splitlines()), _metadata(record, remarks), "[]"]
        rest += [str(record.context_only), _prompts(record, kept, remarks), str(number_of(record.id))]
        for question in (record.question, *record.phrasings):
            yield [_escaped(question), *rest]
    remarks.report("Azure's table", notes)
    if renamed := sum(str(number) != id for number, id in numbered.items()):
        notes.append(f"Azure's table: Its ids are whole numbers, so {renamed:,} entries have a new one in it.")


def _is_for_anyone(record: Record, remarks: Remarks) -> bool:
    """Azure would answer anyone from every row."""
    ended = record.end_date and record.end_date < date.today().isoformat()
    kinds = {"Internal entries": record.internal, "Drafts": record.draft, "Refusals": record.refusal}
    if kind := next((kind for kind, holds in (kinds | {"Ended entries": ended}).items() if holds), None):
        remarks.add(f"{kind} were left out", record.id)
    return not kind


def _escaped(text: str) -> str:
    return _BEFORE_N.sub(lambda match: match[0] * 2, re.sub(r"\r\n?", "\n", text)).replace("\n", "\\n")


def _metadata(record: Record, remarks: Remarks) -> str:
    pairs = [pair for pair in record.tags.items() if not any(map(_NOT_IN_TAGS.search, pair))]
    if len(pairs) < len(record.tags):
        remarks.add("Tags with a colon or a bar in them were left out", record.id)
    return "|".join(f"{key}:{value}" for key, value in pairs).lower()


def _prompts(record: Record, kept: dict[str, Record], remarks: Remarks) -> str:
    links = [link for link in record.follow_ups if link.id in kept]
    if len(links) < len(record.follow_ups):
        remarks.add("Follow-ups that lead to no exported entry were left out", record.id)
    prompts = [
        {"DisplayOrder": order, "QnaId": number_of(link.id), "DisplayText": link.text or kept[link.id].question[:200]}
        for order, link in enumerate(links)
    ]
    return msgspec.json.encode(prompts).decode()
