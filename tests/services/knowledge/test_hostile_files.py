import random
import zipfile

import pytest

from dayi_runtime import limits
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files import archive, workbook
from dayi_services.knowledge.files.documents.word_styles import Styles
from services.knowledge import export_fixtures as exported
from services.knowledge import test_prose_faqs, test_sheet_layouts
from services.knowledge.document_fixtures import word
from services.knowledge.export_fixtures import as_bytes, noted, read_all, zipped
from services.knowledge.test_files import HEADER, xls, xlsx

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
TOO_MUCH = {
    "deep.json": ("[" * 101 + "1" + "]" * 101, "nested over 100"),
    "deeper.json": ('{"qnaList":' * 100_000, "nested over 100"),
    "deep.yml": ("nlu:\n- intent: a\n  examples: " + "[" * 100_000, "nested over 100"),
    "aliases.yml": ("nlu:\n- intent: a\n" + ALIASES, "expands to over 50 MB"),
    "deep.qna": ("# ? Hi\n```\n" + "<div>" * 20_000 + "\n```", "nested too deeply"),
    "faq.html": ("<dl><dt>Why?<dd>" * 20_000, "nested too deeply"),
    "bzip.zip": (zipped(exported.AZURE_PROJECT, zipfile.ZIP_BZIP2), "unusual method"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_file_past_a_limit_is_refused(name):
    content, message = TOO_MUCH[name]
    with pytest.raises(ServiceError, match=message):
        read_all({name: content})


TABLE = [HEADER, ["hours", "When are you open?", "At nine."]]


@pytest.mark.parametrize(
    ("write", "row", "column"), [(xlsx, 999_999, 51), (xlsx, 999_999, 16_383), (xlsx, 999_999, 9), (xls, 65_535, 255)]
)
def test_a_distant_cell_is_refused_before_the_workbook_is_loaded(monkeypatch, write, row, column):
    monkeypatch.delattr(workbook, "CalamineWorkbook")
    with pytest.raises(ServiceError, match=f"as far as row {row + 1:,} and column {column + 1:,}"):
        read_all({"far.xlsx": write(TABLE, lambda _, sheet: sheet.write(row, column, "x"))})


def test_a_distant_cell_that_has_only_a_format_is_harmless():
    book = xlsx(TABLE, lambda book, sheet: sheet.write_blank("XFD1000000", None, book.add_format({"bold": True})))
    assert [record.id for record in read_all({"faq.xlsx": book})] == ["hours"]


def test_a_runs_properties_are_not_looked_up_again_for_each_of_its_tabs(monkeypatch):
    has, calls = Styles.has, []
    monkeypatch.setattr(Styles, "has", lambda *arguments: calls.append(1) or has(*arguments))
    body = f"<w:p><w:r><w:t>From</w:t>{'<w:tab/>' * 10_000}<w:t>nine.</w:t></w:r></w:p>"
    [document] = read_all({"tabs.docx": word(body)})
    assert document.text.split() == ["From", "nine."] and len(calls) < 10


@pytest.mark.parametrize(
    ("limit", "message"), [((limits, "UNPACKED_BYTES"), "unpacks to"), ((archive, "MEMBERS"), "over 3 files")]
)
def test_an_archive_past_a_limit_is_refused(monkeypatch, limit, message):
    monkeypatch.setattr(*limit, 3)
    with pytest.raises(ServiceError, match=message):
        read_all({"kb.zip": zipped(exported.AZURE_PROJECT)})


def test_a_member_that_understates_its_size_is_not_unpacked_past_it():
    content = bytearray(zipped({"QnAs.tsv": exported.AZURE_TSV * 100}))
    size = content.rindex(b"PK\x01\x02") + 24
    content[size : size + 4] = (100).to_bytes(4, "little")
    with pytest.raises(ServiceError, match="damaged"):
        read_all({"kb.zip": bytes(content)})


def test_names_and_links_in_a_file_lead_nowhere(tmp_path):
    (secret := tmp_path / "secret.qna").write_text("# ? Code\n```\n1234\n```")
    notes = []
    files = {
        "a.qna": f"[x]({secret})\n# ? Hi\n```\nHello\n```",
        "a.zip": zipped({"QnAs.tsv": exported.AZURE_TSV, f"../..{secret}": "x"}),
    }
    assert "1234" not in repr(read_all(files, notes)) and secret.read_text().startswith("# ? Code")
    assert noted(notes, "Links are not followed") and noted(notes, "files were not read")


SAMPLES = {
    "tsv": {"a.tsv": exported.AZURE_TSV},
    "azure": {"a.json": exported.AZURE_JSON},
    "maker": {"a.json": exported.QNA_MAKER_JSON},
    "chatopera": {"a.json": exported.CHATOPERA},
    "qna": {"a.qna": exported.QNA},
    "rasa": exported.RASA,
    "dialogflow": exported.DIALOGFLOW,
    "project": exported.AZURE_PROJECT,
    "zip": {"a.zip": zipped(exported.AZURE_PROJECT)},
    "xlsx": {"a.xlsx": xlsx(TABLE)},
    "xls": {"a.xls": xls(TABLE)},
    "sheets": {f"{name}.csv": text for name, text in test_sheet_layouts.LAYOUTS.items()},
    "prose": {name: text for name, text in test_prose_faqs.LAYOUTS.items() if isinstance(text, str)},
}
SCRAPS = [
    *(mark.encode() for mark in '\n\t",:|#?-*[]{}<>`\\？'),
    b"",
    b"null",
    b"[]",
    b"{}",
    b"0",
    b"\n\n",
    b"\0",
    b"Q: ",
]


def mutated(content, chance):
    lines = as_bytes(content).splitlines(keepends=True)
    for _ in range(chance.randint(1, 3)):
        index = chance.randrange(len(lines))
        line, start = lines[index], chance.randint(0, len(lines[index]))
        spliced = line[:start] + chance.choice(SCRAPS) + line[start + chance.choice([0, 1, 9]) :]
        retyped = line.partition(b":")[0] + b": " + chance.choice(SCRAPS) + b"," * line.endswith(b",\n") + b"\n"
        lines[index] = chance.choice([spliced, spliced, retyped, b"", line + chance.choice(lines)])
    return b"".join(lines)


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_damaged_file_gives_sound_records_or_an_error_that_names_it(kind, rounds=100):
    chance, files = random.Random(kind), SAMPLES[kind]
    for _ in range(rounds):
        name = chance.choice(list(files))
        damaged = ({} if kind in ("sheets", "prose") else files) | {name: mutated(files[name], chance)}
        try:
            records = read_all(damaged)
        except ServiceError as error:
            assert error.details().startswith(tuple(damaged))
        else:
            for record in records:
                record.check()
