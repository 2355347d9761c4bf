import pytest

from dayi_runtime.errors import ServiceError
from services.knowledge.export_fixtures import noted, read_all
from services.knowledge.test_files import xlsx

ENTRIES = [("How do I pay?", ["Which cards work?"], "By card, or cash."), ("Where are you?", [], "In Leeds.")]
PAY, CARDS, CASH, WHERE, LEEDS = (
    "How do I pay?",
    "Which cards work?",
    '"By card, or cash."',
    "Where are you?",
    "In Leeds.",
)


def read(content, name="faq.csv", notes=None, columns=""):
    return [(each.question, each.phrasings, each.answer) for each in read_all({name: content}, notes, columns=columns)]


LAYOUTS = {
    "phrasings as rows": f"序号,标准问,相似问,答案\n1,{PAY},,{CASH}\n,,{CARDS},\n2,{WHERE},,{LEEDS}",
    "question repeated": f"标准问,相似问,答案\n{PAY},,{CASH}\n{PAY},{CARDS},\n{WHERE},,{LEEDS}",
    "columns": f"question1,question2,answer\n{PAY},{CARDS},{CASH}\n{WHERE},,{LEEDS}",
    "lines in a cell": f'问,答\n"{PAY}\n{CARDS}",{CASH}\n{WHERE},{LEEDS}',
    "bars": f"No.,q,a\n1,{PAY}|{CARDS},{CASH}\n2,{WHERE},{LEEDS}",
    "second header": f"问题,相似问,回答\nname,alias,content\n{PAY},{CARDS},{CASH}\n{WHERE},,{LEEDS}",
    "remarks": f"问题,相似问,回答\n必填,选填,必填\n{PAY},{CARDS},{CASH}\n{WHERE},,{LEEDS}",
    "looser titles": f"Customer question,Utterances,Solution\n{PAY},{CARDS},{CASH}\n{WHERE},,{LEEDS}",
    "no header": f"Our shop\n{PAY}|{CARDS},{CASH}\n{WHERE},{LEEDS}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_entries(layout):
    assert read(LAYOUTS[layout]) == ENTRIES


@pytest.mark.parametrize("question", ["My order came,\nBut where is the bill?", "What does the | key do?"])
def test_one_question_with_a_line_break_or_a_bar_stays_whole(question):
    assert read(f'question,answer\n"{question}",Ask us.') == [(question, [], "Ask us.")]


def test_a_first_entry_in_english_is_not_a_second_header():
    assert read("问题,回答\nhi,hello") == [("hi", [], "hello")]


def test_a_heading_merged_across_the_table_is_reported():
    rows = [["Question", "Answer"], [], [WHERE, LEEDS]]
    notes = []
    book = xlsx(rows, lambda book, sheet: sheet.merge_range("A2:B2", "Visiting", book.add_format()))
    assert read(book, "faq.xlsx", notes) == ENTRIES[1:] and noted(notes, "headings", "Visiting")


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("Ref;They say;We say\n", "question=B,answer=we SAY"),
        ("Our FAQ\nRef;They say;We say\n", "question=B, answer=C"),
        ("", "question=b,answer=c"),
        ("Answer;Question;Reply\n", "answer=Reply"),
        ("Answer;Q;A\n", "question=Q,answer=A"),
        ("Draft;Question;Answer\n", "ignore=Draft"),
    ],
)
def test_the_owner_can_say_which_column_is_which(header, columns):
    assert read(f"{header}x1;{WHERE};{LEEDS}", columns=columns) == ENTRIES[1:]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("", "A 'They say', B 'We say'. Say which is which, as in --columns"),
        ("question=A,answer=Reply", "No row has the columns of --columns question=A,answer=Reply"),
        ("colour=A", "--columns takes pairs"),
    ],
)
def test_unclear_columns_are_shown_with_the_option_that_settles_them(columns, message):
    with pytest.raises(ServiceError) as raised:
        read(f"They say,We say\n{WHERE},{LEEDS}", columns=columns)
    assert message in raised.value.details()
