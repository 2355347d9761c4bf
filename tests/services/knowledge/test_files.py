import csv
import datetime
import io
import zipfile

import pytest
import xlsxwriter
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dayi_runtime import limits
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files.formats import read_file, write_file
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import FollowUp, Record
from product import SHOP, shop_rows

HEADER = ["id", "question", "answer"]


def read(content, name="faq.csv", notes=None):
    data = content.encode() if isinstance(content, str) else content
    return [found.record for found in read_file(Source.of_bytes(name, data), [] if notes is None else notes)]


def text(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


def xlsx(rows, finish=lambda book, sheet: None):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        finish(book, sheet)
    return output.getvalue()


def xls(rows, finish=lambda book, sheet: None):
    book, output = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("FAQ")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    finish(book, sheet)
    book.save(output)
    return output.getvalue()


SHOP_TABLE = [HEADER, *shop_rows()]
SAVED_AGAIN = {
    "gbk.csv": text(SHOP_TABLE).encode("gbk"),
    "utf16.tsv": text(SHOP_TABLE, delimiter="\t").encode("utf-16"),
    "marked.CSV": text(SHOP_TABLE).encode("utf-8-sig"),
    "semicolons.csv": "sep=;\n" + text(SHOP_TABLE, delimiter=";"),
    "old_mac.csv": text(SHOP_TABLE, lineterminator="\r"),
    "titled.csv": text([["Our FAQ"], [], [" ID", "Question ", "ANSWER"], ["", "", ""], *shop_rows(), []]),
    "chinese.csv": text([["编号", "標準問題（必填）", "答案"], *shop_rows()]),
    "blanked.csv": text([HEADER, ["invoice", "", ""], *shop_rows(), ["refund", "", ""]]),
    "reordered.csv": text(row[::-1] for row in SHOP_TABLE),
    "book.xlsx": xlsx([["Our FAQ"], *SHOP_TABLE]),
    "book.xls": xls(SHOP_TABLE),
}


@pytest.mark.parametrize("name", SAVED_AGAIN)
def test_a_sheet_saved_another_way_gives_the_same_entries(name):
    assert sorted(read(SAVED_AGAIN[name], name), key=repr) == sorted(read(SHOP.read_bytes()), key=repr)


def test_chinese_far_down_a_long_english_file_is_decoded():
    rows = [[f"e{number}", f"Question {number}", "Some answer " * 10] for number in range(5000)]
    assert read(text([HEADER, *rows, ["last", "怎么开发票", "在订单页申请发票。"]]))[-1].question == "怎么开发票"


def test_every_column_is_read_and_unknown_ones_are_reported():
    notes = []
    header = "id,question,相似问,question2,Answer (en),answer_zh,tags,follow ups,owner\n"
    assert read(header + 'a,Q?,"x|y\nz",w,Yes,是,region:eu|vip,b|c:More,sales', notes=notes) == [
        Record(
            "a",
            "Q?",
            "Yes",
            phrasings=["x", "y", "z", "w"],
            answers={"en": "Yes", "zh": "是"},
            tags={"region": "eu", "vip": ""},
            follow_ups=[FollowUp("b"), FollowUp("c", "More")],
        )
    ]
    assert notes == ["faq.csv: These columns were not read: 'owner'."]


def test_without_ids_shared_answers_join_rows_only_where_that_is_the_layout():
    def sizes(*rows):
        return [1 + len(record.phrasings) for record in read(text([["question", "answer"], *rows]))]

    assert sizes(["Do you ship abroad?", "Yes."], ["Is there parking?", "Yes."]) == [1, 1]
    assert sizes(["A?", "Call us."], ["B?", "Call us."], ["C?", "One"], ["D?", "Two"], ["E?", "Three"]) == [1] * 5
    assert sizes(["Hours?", "9 to 5"], ["Open when?", "9 to 5"], ["Where?", "Town"], ["Address?", "Town"]) == [2, 2]


def test_an_id_typed_in_another_case_or_width_is_the_same_unless_its_answer_differs():
    rows = [
        ["VAT", "A?", "x"],
        ["vat", "B?", ""],
        ["ｖａｔ", "C?", "x"],
        ["vat", "D?", ""],
        ["k", "E?", "y"],
        ["K", "F?", "z"],
    ]
    assert [(record.id, len(record.phrasings)) for record in read(text([HEADER, *rows]))] == [
        ("vat", 3),
        ("k", 0),
        ("K", 0),
    ]


def test_an_id_made_from_a_question_outlasts_a_new_answer_and_a_new_row():
    [before] = read("question,answer\nWhen are you open?,9 to 5")
    assert read("question,answer\nWhere?,Here\nwhen are you open,8 to 6")[1].id == before.id


def test_a_workbooks_numbers_dates_merged_cells_and_other_sheets():
    def finish(book, sheet):
        sheet.merge_range("A4:A5", 3, book.add_format())
        sheet.merge_range("C4:C5", "Merged", book.add_format())
        book.add_worksheet("Notes").write("A1", "For staff")

    notes = []
    rows = [HEADER, [1, "Phone?", 4008123123], [2, "Until?", datetime.date(2030, 5, 31)], [None, "A?"], [None, "B?"]]
    records = read(xlsx(rows, finish), "faq.xlsx", notes)
    assert [(record.id, record.answer, record.phrasings) for record in records] == [
        ("1", "4008123123", []),
        ("2", "2030-05-31", []),
        ("3", "Merged", ["B?"]),
    ]
    assert "'Notes' lacks" in notes[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "a.csv: The file is empty"),
        ("a.csv", "question,answer\n", "a.csv: The file is empty"),
        ("a.csv", "name,price\ntea,3", "are A 'name', B 'price'. Say which is which, as in --columns"),
        ("a.csv", "question,answer\nQ?,A\n\nR?,", "a.csv, row 4: The answer is empty"),
        ("a.csv", "question,answer\n,A", "a.csv, row 2: The question is empty"),
        ("a.csv", 'question,answer\nQ?,"A\nR?,B', "a.csv, row 2: A quotation mark"),
        ("a.csv", "question,answer\nQ?,Yes, always", "a.csv, row 2: It has more cells"),
        ("a.csv", "question,answer,reply\nQ?,A,B", "B 'answer', C 'reply' could each be the answer"),
        ("a.csv", "id,question,answer\n1,Q?,A\n1,R?,B", "a.csv, row 3: The id '1' has another answer in row 2"),
        ("a.csv", f"question,answer\n{'x' * 2001},A", "a.csv, row 2: The question is too long"),
        ("a.csv", bytes(range(256)) * 9, "a.csv"),
        ("a.xlsx", "question,answer", "a.xlsx: The workbook is damaged"),
        ("a.xlsx", xlsx(SHOP_TABLE)[:900], "a.xlsx: The workbook is damaged"),
        ("a.jsonl", '\n{"id": "a", "answer": "A."}', "a.jsonl, line 2: This is not an entry"),
    ],
    ids=range(14),
)
def test_a_broken_file_names_the_place_and_the_cause(name, content, message):
    with pytest.raises(ServiceError) as raised:
        read(content, name)
    assert message in raised.value.details()


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MEGABYTE)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * limits.MEGABYTE))
    with pytest.raises(ServiceError, match="unpacks to over 1 MB"):
        read(packed.getvalue(), "a.xlsx")


def test_an_exported_cell_is_never_a_formula():
    record = Record("@a", "=1+1", "-2+3")
    assert list(csv.reader(write_file("csv", [record]).decode().splitlines()))[1][:3] == ["'@a", "'=1+1", "'-2+3"]
    with zipfile.ZipFile(io.BytesIO(write_file("xlsx", [record]))) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("answer", ["=1+1", "@SUM(1)", "-2+3", '"=1+1"', "'=1", "\t=1", "- one\n- two"])
def test_no_cell_of_azures_table_is_a_formula_and_it_imports_back(answer):
    content = write_file("azure.tsv", [Record("1", "+44?", answer, source="=A1", tags={"=a": "b"})])
    _, row = csv.reader(content.decode().splitlines(), delimiter="\t")
    assert not any(cell.startswith(tuple("=+-@")) for cell in row)
    [record] = read(content, "kb.tsv")
    assert (record.question, record.answer, record.source, record.tags) == ("+44?", answer.strip(), "=A1", {"=a": "b"})


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("fields", [{"answer": "Yes."}, {"answer": "", "draft": True}, {"answer": "", "refusal": True}])
def test_ids_that_differ_only_in_case_or_width_stay_apart_through_an_export(format, fields):
    written = [Record(id, f"Is it {id}?", phrasings=[f"Or {id}?"], **fields) for id in ("A", "a", "ａ")]
    assert read(write_file(format, written), f"export.{format}") == written


def test_a_phrasing_added_to_an_export_may_have_its_id_in_another_case():
    [record] = read(write_file("csv", [Record("vat", "A?", "x")]) + b"VAT,B?\r\n")
    assert (record.id, record.phrasings) == ("vat", ["B?"])


cells = st.text("aAb1 ,;:|[\"'=-\n\t发票。📦", min_size=1, max_size=12).map(str.strip).filter(bool)
records = st.builds(
    Record,
    cells,
    cells,
    cells,
    phrasings=st.lists(cells, max_size=3),
    answers=st.dictionaries(st.sampled_from(["en", "zh"]), cells),
    tags=st.dictionaries(cells, cells | st.just(""), max_size=2),
    follow_ups=st.lists(st.builds(FollowUp, cells, cells | st.just("")), max_size=2),
    draft=st.booleans(),
    context_only=st.booleans(),
    refusal=st.booleans(),
    end_date=st.sampled_from(["", "2031-02-28"]),
    source=cells | st.just(""),
).flatmap(lambda record: st.just(record) if record.answers or not record.draft else st.just(replace(record, answer="")))


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl"])
@given(st.lists(records, min_size=1, max_size=3, unique_by=lambda record: record.id))
def test_an_export_imports_back_unchanged(format, written):
    assert read(write_file(format, written), f"export.{format}") == written
