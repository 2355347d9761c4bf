import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dayi_runtime.errors import ServiceError
from dayi_runtime.numbering import number_of
from dayi_services.knowledge.files.formats import write_file
from dayi_services.knowledge.files.workbook import write_rows
from dayi_services.knowledge.records import FollowUp, Record
from services.knowledge import export_fixtures as exported
from services.knowledge.export_fixtures import noted, read_all, zipped

AZURE_ENTRIES = [
    Record(
        "7",
        "When are you open?",
        '"Always" open.\n\nNearly.',
        ["Opening hours"],
        tags={"shop": "leeds", "kind": "info"},
        follow_ups=[FollowUp("8", "Sundays"), FollowUp("9", "Gone")],
        source="hours.docx",
    ),
    Record("8", "And on Sundays?", "From ten.", context_only=True, source="Editorial"),
]
AZURE_ROWS = [line.split("\t") for line in exported.AZURE_TSV.splitlines()]


def saved_by_a_spreadsheet(separator):
    csv.writer(output := io.StringIO(), delimiter=separator).writerows(AZURE_ROWS)
    return output.getvalue()


AZURE_FILES = {
    "kb.tsv": exported.AZURE_TSV,
    "quoted.tsv": saved_by_a_spreadsheet("\t").encode("utf-16"),
    "kb.csv": saved_by_a_spreadsheet(";"),
    "kb.xlsx": write_rows("QnAs", AZURE_ROWS),
    "excel.zip": zipped({"shop.xlsx": write_rows("QnAs", AZURE_ROWS)}),
    "azure.json": exported.AZURE_JSON,
    "maker.json": exported.QNA_MAKER_JSON,
}


@pytest.mark.parametrize("name", AZURE_FILES)
def test_each_of_azures_formats_gives_the_same_entries(name):
    assert [each for each in read_all({name: AZURE_FILES[name]}) if isinstance(each, Record)] == AZURE_ENTRIES


@pytest.mark.parametrize("files", [{"kb.zip": zipped(exported.AZURE_PROJECT)}, exported.AZURE_PROJECT])
def test_an_azure_project_brings_its_synonyms_and_documents_zipped_or_not(files):
    notes = []
    *entries, shop, bike, document = read_all(files, notes)
    assert entries == AZURE_ENTRIES and "Oil the chain" in document.passages[0].text
    assert (shop.words, bike.words) == (["shop", "store"], ["bike", "cycle", "push, bike"])
    assert noted(notes, "Settings.tsv") and noted(notes, "Suggested", "'8'")


def test_the_same_synonyms_have_lasting_ids_that_differ_between_files():
    one, again, other = (read_all({name: exported.AZURE_JSON})[-1].id for name in ("a.json", "a.json", "b.json"))
    assert one == again != other


def test_qna_makers_older_table_joins_rows_by_their_answer():
    rows = [
        "Question\tAnswer\tSource\tMetadata",
        *(f"{q}?\tAbout {a}\tx\t" for q, a in zip("ABCDE", "12134", strict=True)),
    ]
    assert [each.phrasings for each in read_all({"kb.tsv": "\n".join(rows)})] == [["C?"], [], [], []]


def test_qna_makers_request_may_have_no_ids_and_entries_inside_prompts():
    inner = {"id": 0, "questions": ["Sundays?"], "answer": "Ten.", "context": {"isContextOnly": True}}
    outer = {"id": 0, "questions": ["Hours?"], "answer": "Nine.", "context": {"prompts": [{"qna": inner}]}}
    notes = []
    parent, child = read_all({"kb.json": {"qnaList": [outer], "urls": ["https://example.com/faq"]}}, notes)
    assert parent.follow_ups == [FollowUp(child.id)] and child.context_only and parent.id != child.id
    assert noted(notes, "not followed", "example.com/faq")


def test_a_qna_file():
    notes = []
    hours, sundays, synonyms = read_all({"kb.qna": exported.QNA}, notes)
    assert hours == replace(
        AZURE_ENTRIES[0],
        answer="Ask the till:\n```sh\n- till --hours\n```",
        tags={"shop": "leeds"},
        follow_ups=[FollowUp(sundays.id, "Sundays")],
    )
    assert (sundays.answer, sundays.context_only) == ("From [ten](https://example.com/ten).\n\n- Not at Easter", True)
    assert synonyms.words == ["shop", "store"]
    assert noted(notes, "other.qna", "ways.lu") and noted(notes, "no answer", "parking") and noted(notes, "[Gone]")


def test_chatopera():
    notes = []
    assert read_all({"bot.faqs.json": exported.CHATOPERA}, notes) == [
        Record("Ab1", "怎么退货", "在订单页申请。", ["我要退货"], tags={"category": "售后/退货"}),
        Record("Ab2", "地图", "[看](https://example.com)", draft=True),
    ]
    assert noted(notes, "Skipped", "转人工") and noted(notes, "first of several", "怎么退货")


def test_maxkb_gives_entries_and_keeps_paragraphs_without_questions():
    header = ["分段标题（选填）", "分段内容（必填）", "问题（选填）"]
    rows = [header, ["退货", "七天内可退。", "能退吗？\n怎么退\n"], ["保养", "每月给链条上油。", ""]]
    entry, document = read_all({"kb.xlsx": write_rows("商店", rows)})
    assert (entry.question, entry.phrasings, entry.answer) == ("能退吗？", ["怎么退"], "七天内可退。")
    assert [passage.text for passage in document.passages] == ["每月给链条上油。"]


@pytest.mark.parametrize("bare", [False, True])
def test_a_rasa_project_as_a_folder_or_as_uploaded_files(bare):
    notes = []
    *entries, synonyms = read_all(
        {name.split("/")[-1] if bare else name: text for name, text in exported.RASA.items()}, notes
    )
    hours = ["when is the Leeds shop open", "From nine.", ["hours in York"]]
    assert entries == [
        Record("faq/hours", *hours, follow_ups=[FollowUp("thanks", "Thanks")]),
        Record("thanks", "cheers", "no"),
        Record("out_of_scope", "sing a song", "", refusal=True),
    ]
    assert synonyms.words == ["shop", "store"]
    assert noted(notes, "Intents were skipped", "'order'") and noted(notes, "config.yml", "skipped")


@pytest.mark.parametrize("files", [{"agent.zip": zipped(exported.DIALOGFLOW)}, exported.DIALOGFLOW])
def test_a_dialogflow_agent_zipped_or_not(files):
    notes = []
    *entries, synonyms = read_all(files, notes)
    answers = {"en": "From nine.", "zh": "九点。"}
    assert sorted(entries, key=lambda entry: entry.id) == [
        Record("hours", "hours in Leeds", "From nine.", ["几点开门"], answers, follow_ups=[FollowUp("sundays")]),
        Record("old", "fax number", "None.", draft=True),
        Record("sundays", "and Sundays", "From ten, for $5.", context_only=True),
        Record("unknown", "sing a song", "", refusal=True),
    ]
    assert synonyms.words == ["shop", "store"] and noted(notes, "skipped", "'book'") and noted(notes, "'fr'")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tsv", exported.AZURE_TSV.replace('"QnaId":9', "oops"), "a.tsv, row 2: The prompts"),
        ("a.qna", "# ? Hi\n```\nHello\n# ? Bye\n```\nBye\n```", "a.qna, line 2: The answer that starts"),
        ("a.json", {"qnaList": [{"questions": "Hi", "answer": "Hello"}]}, "a.json, item 1: This is not"),
        ("a.json", {"name": "app"}, "a.json: The file is not an export"),
        ("nlu.yml", exported.RASA["bot/data/nlu.yml"].replace("out_of_scope", "x"), "domain and rule files together"),
        ("a.yml", "nlu:\n- intent: a\n examples: [", "a.yml, line 3: The file is not valid YAML"),
        ("a.zip", zipped({"photo.png": "x"}), "a.zip: The archive is not an export"),
    ],
    ids=range(7),
)
def test_a_broken_export_names_the_place_and_the_cause(name, content, message):
    with pytest.raises(ServiceError) as raised:
        read_all({name: content})
    assert message in raised.value.details()


texts = st.text('an\\" ,:|[=\n发票📦', min_size=1, max_size=8).map(str.strip).filter(bool)
labels = st.text('ab"1 发', min_size=1, max_size=4).map(str.strip).filter(bool)
ids = st.sampled_from(["1", "20", "300"])
azure_entries = st.builds(
    Record,
    st.just(""),
    texts,
    texts,
    st.lists(texts, max_size=2),
    tags=st.dictionaries(labels, labels, max_size=2),
    follow_ups=st.lists(st.builds(FollowUp, ids, texts), max_size=2),
    context_only=st.booleans(),
    source=labels | st.just(""),
)


@pytest.mark.parametrize("suffix", ["tsv", "xlsx"])
@given(st.tuples(azure_entries, azure_entries, azure_entries))
def test_an_export_for_azure_imports_back_unchanged(suffix, entries):
    written = [replace(entry, id=id) for id, entry in zip(["1", "20", "300"], entries, strict=True)]
    notes = []
    assert read_all({f"kb.{suffix}": write_file(f"azure.{suffix}", written, notes)}) == written
    assert all("formulas" in note for note in notes)


def test_an_export_for_azure_numbers_entries_and_leaves_out_what_is_not_for_everyone():
    entries = [
        Record("a", "A?", "One", follow_ups=[FollowUp("b"), FollowUp("staff")], answers={"zh": "一"}),
        Record("b", "B?", "Two"),
        Record("staff", "Code?", "1234", internal=True),
        Record("soon", "New?", "Maybe", draft=True),
        Record("sale", "Sale?", "Now", end_date="2001-01-01"),
    ]
    notes = []
    first, second = read_all({"kb.tsv": write_file("azure.tsv", entries, notes)})
    assert second.id == str(number_of("b")) and first.follow_ups == [FollowUp(second.id, "B?")]
    assert all(noted(notes, word) for word in ("'staff'", "'soon'", "'sale'", "second language", "whole numbers"))
