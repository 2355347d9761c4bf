import io
import re
import zipfile

import pytest

from services.knowledge.export_fixtures import noted, read_all, zipped
from services.knowledge.test_files import xls, xlsx

ROWS = [
    ["id", "question", "answer", "team", "rank"],
    ["hours", "When are you open?", "At nine.", "Shop", 1],
    ["post", "Who pays postage?", "We do.", "Depot", 2],
    ["staff", "Is there a staff discount?", "30%.", "Shop", 3],
]


def internal(content, name="faq.xlsx", notes=None):
    """Every row is read, whatever hides it."""
    records = read_all({name: content}, notes)
    assert [record.id for record in records] == ["hours", "post", "staff"]
    return [record.id for record in records if record.internal]


def hiding(rows, *hidden, finish=lambda sheet: None):
    def hide(_, sheet):
        for number in hidden:
            sheet.set_row(number, options={"hidden": True})
        finish(sheet)

    return xlsx(rows, hide)


def rewritten(content, part, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files[part], count = re.subn(pattern.encode(), replacement.encode(), files[part])
    assert count
    return zipped(files)


def test_a_row_hidden_by_hand_is_internal_with_a_note():
    notes = []
    assert internal(hiding(ROWS, 3), notes=notes) == ["staff"]
    assert noted(notes, "hidden", "internal", "staff discount")


@pytest.mark.parametrize(
    ("pattern", "replacement"), [(r' r="[A-Z]*\d+"', ""), ('hidden="1"', 'hidden="true"'), ('hidden="1"', 'ht="0"')]
)
def test_so_is_one_that_another_program_wrote(pattern, replacement):
    assert internal(rewritten(hiding(ROWS, 3), "xl/worksheets/sheet1.xml", pattern, replacement)) == ["staff"]


@pytest.mark.parametrize(
    ("column", "criterion"),
    [("D", "x == shop"), ("D", "x == Sh*"), ("D", "x != Depot"), ("E", "x < 2 or x >= 3"), ("E", "x > 0 and x != 2")],
)
def test_a_filter_accounts_for_just_the_rows_that_fail_it(column, criterion):
    def filter(sheet):
        sheet.autofilter("C1:E4")
        sheet.filter_column(column, criterion)

    assert internal(hiding(ROWS, 2, finish=filter)) == []
    assert internal(hiding(ROWS, 2, 3, finish=filter)) == ["staff"]


def test_a_tables_filter_counts_and_reaches_only_its_own_rows():
    book = hiding(
        ROWS, 2, 3, finish=lambda sheet: sheet.add_table("A1:E3", {"columns": [{"header": h} for h in ROWS[0]]})
    )
    assert internal(book) == ["post", "staff"]  # It only shows its buttons.
    by_colour = r'\1><filterColumn colId="3"><colorFilter dxfId="0"/></filterColumn></autoFilter>'
    assert internal(rewritten(book, "xl/tables/table1.xml", "(<autoFilter [^/]*)/>", by_colour)) == ["staff"]


def test_a_saved_views_filter_accounts_for_nothing():
    filter = '<autoFilter ref="A1:E4"><filterColumn colId="3"><filters><filter val="Depot"/></filters></filterColumn>'
    view = f"</sheetData><customSheetViews><customSheetView>{filter}</autoFilter></customSheetView></customSheetViews>"
    assert internal(rewritten(hiding(ROWS, 3), "xl/worksheets/sheet1.xml", "</sheetData>", view)) == ["staff"]


def test_a_filter_hides_all_but_the_first_row_of_a_merged_cell():
    def filter(sheet):
        sheet.merge_range("D2:D3", "Shop")
        sheet.autofilter("A1:E4")
        sheet.filter_column_list("D", ["Shop"])

    assert internal(hiding(ROWS, 2, finish=filter)) == []


def test_the_old_format_has_hidden_rows_and_filters_too():
    book = xls(ROWS, lambda _, sheet: setattr(sheet.row(3), "hidden", True))
    assert internal(book, "faq.xls") == ["staff"]
    # xlwt cannot write a FilterMode record, so one takes the place of the sheet's CalcCount.
    assert internal(book.replace(b"\x0c\x00\x02\x00\x64\x00", b"\x9b\x00\x02\x00\x64\x00"), "faq.xls") == []


LAYOUTS = {
    "marked public": [["question", "answer", "internal"], ["Open?", "Yes", "no"], ["Code?", "SECRET", "no"]],
    "a row under its entry": [
        ["question", "phrasings", "answer"],
        ["Open?", "", "Yes"],
        ["A?", "", "B"],
        ["", "SECRET"],
    ],
    "a row of its id": [
        ["id", "question", "answer_en", "answer_zh"],
        [1, "A?", "B"],
        [2, "C?", "D"],
        [2, "", "", "SECRET"],
    ],
    "azure": [["Question", "Answer", "Source", "Metadata"], ["Open?", "Yes"], ["Code?", "SECRET"]],
    "maxkb entry": [["分段标题", "分段内容", "问题"], ["a", "Yes", "Open?"], ["b", "SECRET", "Code?"]],
    "maxkb paragraph": [["分段标题", "分段内容", "问题"], ["a", "We open at nine."], ["b", "SECRET"]],
    "thread": [
        ["thread_id", "question", "answer", "internal"],
        [1, "A?", "B", 0],
        [2, "C?", "D", 0],
        [2, "", "SECRET", 0],
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_whatever_holds_a_hidden_rows_words_is_internal_and_nothing_else_is(layout):
    records = read_all({"a.xlsx": hiding(LAYOUTS[layout], len(LAYOUTS[layout]) - 1)})
    assert [("SECRET" in repr(record), bool(record.internal)) for record in records] == [(False, False), (True, True)]


def test_a_hidden_sheet_is_internal_and_neither_stops_the_import_nor_changes_the_others():
    def finish(book, _):
        old, rough = [ROWS[0], ["hours", "Open?", "At ten."], ROWS[3]], [ROWS[0], ["new", "Soon?"]]
        for name, rows in {"Old": old, "Rough": rough, "Lists": [["Shop"], ["Depot"]]}.items():
            sheet = book.add_worksheet(name)
            sheet.hide()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)

    notes = []
    assert internal(book := xlsx(ROWS[:3], finish), notes=notes) == ["staff"]
    assert read_all({"faq.xlsx": book})[0].answer == "At nine."
    assert noted(notes, "'Old' is hidden", "internal") and noted(notes, "'Old'", "skipped", "'hours'")
    assert noted(notes, "'Rough' is hidden", "not read", "answer is empty") and noted(notes, "'Lists' is hidden")
