"""Markdown, plain text, and the passages that every format shares."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files.documents.cutting import size
from dayi_services.knowledge.files.documents.passages import JOINED_SIZE, LONGEST_SIZE
from dayi_services.knowledge.files.documents.readers import SUFFIXES, read_text
from services.knowledge.document_fixtures import checked, read, runs, sections, texts

QUICK = settings(derandomize=True, max_examples=150, database=None, deadline=None)
MARKUP = [
    *"# |## |- |1. |> |    |\t|```|**|*|_|~~|`|\\|[|](x)|![|&amp;|&copy;|<b>|<br>|<div>|<pre>|<!--|-->".split("|"),
    *["|", "\n|-|-|\n", "<table><td rowspan=2>", "<tr>", "<td>", "<h2>", "<li>", "---", "===", ":", "?"],
    *["\n", "\n", "\n\n", "\r\n", "\r", " ", "  \n", "\0", "\f", "\u2028", "\u3000", "a", "b. C", "好。", "😀", "Ａ"],
]
PROSE = ["{}", "# {}", "- {}", "3. {}", "> {}", "**{}** x", "[{}](u)", "`{}`", "    {}", "a|b\n-|-\n{}|c", "<p>{}</p>"]


@pytest.mark.parametrize("format", ["markdown", "text", "html"])
@QUICK
@given(st.lists(st.sampled_from(MARKUP), max_size=30).map("".join))
def test_runs_are_the_documents_own_words(format, source):
    layout = checked(read_text(source, format))
    assert format == "html" or layout.text == source


@pytest.mark.parametrize("format", ["markdown", "text", "html"])
@QUICK
@given(st.lists(st.tuples(st.sampled_from(PROSE), st.sampled_from(["\n", "\n\n", "\r\n"])), max_size=10))
def test_no_prose_is_lost(format, parts):
    source = "".join(form.format(f"w{number}w") + end for number, (form, end) in enumerate(parts))
    layout = checked(read_text(source, format))
    own = [layout.text[start : start + length] for each in layout.passages for _, start, length in runs(each)]
    shown = " ".join([layout.title, *own, *(name for each in layout.passages for name in each.section)])
    assert set(re.findall(r"w\d+w", shown)) == set(re.findall(r"w\d+w", source))


@pytest.mark.parametrize("name", ["a.md", "a.TXT", "a.html"])
@pytest.mark.parametrize("text", ["Opens at 9", "好"])
def test_a_tiny_document_is_one_passage_of_one_run(name, text):
    assert [(each.text, each.runs) for each in read(name, text).passages] == [(text, [0, 0, len(text)])]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_empty_file_has_no_passages(suffix):
    assert read("a" + suffix, b"").passages == []


def test_other_formats_are_refused():
    with pytest.raises(ServiceError, match="markdown, text or html"):
        read_text("a", "rtf")
    with pytest.raises(ServiceError, match=r"a\.rtf: Dayi reads"):
        read("a.rtf", "a")


def test_only_the_byte_order_mark_goes():
    assert read("a.md", "\ufeffＡ😀\r\nb\r\n").text == "Ａ😀\r\nb\r\n"


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        ("A **b** [c](http://c) ![d](d.png) `e` \\* <i>f</i><!-- g --> &amp; &copy;", "A b c e * f & ©"),
        ("Ships in\r\ntwo days.  \r\n七天内\r\n退货", "Ships in two days.\n七天内退货"),
        ("It costs ~~$10~~ <del>$9</del> $8.", "It costs $8."),
        ("**注意：**请勿拆机", "注意：请勿拆机"),
        ("Steps:\n\n3. Open\n3. Shut\n   * gently", "Steps:\n3. Open\n4. Shut\n- gently"),
        ("```sh\nif a:\n\n  b *c*\n```", "if a:\n  b *c*"),
        ("| Model | Weight |\n|-|-|\n| X200 | 2 kg |\n| a\\|b | |", "Model: X200; Weight: 2 kg\nModel: a|b"),
        ("| | |\n|-|-|\n| Weight | 2 kg |\n| Colour | red |", "Weight: 2 kg\nColour: red"),
        ("| A | B |\n|-|-|\n| 1 | 2 | extra |", "A: 1; B: 2; extra"),
        ("<details>\n<summary>Why?</summary>\nR&amp;D <b>said</b> so.\n</details>", "Why?\nR&D said so."),
    ],
)
def test_markdown_is_made_plain(source, plain):
    assert texts(read("a.md", source)) == [plain]


def test_offsets_step_over_markup_that_has_the_same_words():
    source = '1. 1 [see](30 "30")30 ![9](9)9'
    [passage] = read("a.md", source).passages
    assert [start for _, start, _ in runs(passage)] == [3, 6, 19, 29]


def test_column_names_are_not_runs():
    for layout in read("a.md", "M|W\n-|-\nX|2"), read("a.html", "<table><tr><th>M<th>W<tr><td>X<td>2"):
        [passage] = layout.passages
        assert [passage.text[at : at + length] for at, _, length in runs(passage)] == ["X", "2"]


def test_passages_follow_headings():
    layout = read("a.md", "# Shop\nHello\n## Returns\n### Time\n30 days\n## Closed on Sundays\n## Hours\n9 to 5")
    assert layout.title == "Shop"
    assert sections(layout) == [
        ([], "Hello"),
        (["Returns", "Time"], "30 days"),
        ([], "Closed on Sundays"),
        (["Hours"], "9 to 5"),
    ]
    assert texts(read("a.md", "# Only")) == ["Only"]
    assert read("a.md", "# A\na\n# B\nb").title == ""


@pytest.mark.parametrize(("url", "kept"), [("https://example.com/a", True), ("javascript:alert(1)", False)])
def test_front_matter(url, kept):
    layout = read("a.md", f'---\r\ntitle: "Terms: 2"\r\nurl: {url}\r\n---\r\nText')
    assert (layout.title, layout.url, texts(layout)) == ("Terms: 2", url if kept else "", ["Text"])


def test_short_paragraphs_are_joined_and_a_question_stays_with_its_answer():
    found = texts(read("a.md", ("Why is that?\n\n" + "word " * 35 + "\n\n") * 6))
    assert len(found) == 3
    assert all(size(text) <= JOINED_SIZE and text.startswith("Why") for text in found)


@pytest.mark.parametrize("unit", ["This one has six short words. ", "这句话有八个汉字。", "字", "word ", "x" * 50])
def test_a_long_paragraph_is_cut_evenly(unit):
    source = unit * int(2.2 * LONGEST_SIZE / max(size(unit * 10) / 10, 1))
    found = texts(read("a.txt", source))
    assert len(found) == 3
    assert max(map(len, found)) < 1.1 * min(map(len, found))
    assert "".join(found).replace(" ", "") == source.replace(" ", "")
    assert "x" in unit or all(text.endswith(unit.strip()) for text in found)


def test_a_long_list_repeats_its_introduction():
    found = texts(read("a.md", "Read this. We do not cover:\n" + "- damage by water. Or by fire\n" * 100))
    assert len(found) == 2
    assert found[1].startswith("We do not cover:\n- damage")


def test_wrapped_text_is_joined():
    english = "Orders ship from London within two days. They arrive in a week, unless Customs holds them. " * 3
    chinese = "订单在两天内发出，一周内送达，海关查验的除外。" * 4
    for prose, width in (english.strip(), 60), (chinese, 30):
        assert texts(read("a.txt", "\r\n".join(textwrap.wrap(prose, width)))) == [prose]


@pytest.mark.parametrize(
    "source",
    [
        "Hours: 9-5\nPhone: 123",
        "Address: 12 Long Street, Springfield, next to the bank\nemail: a@example.com",
        "Orders ship from London within two working days.\nReturns are free within thirty days of delivery.",
        "营业时间：周一至周五，上午九点至下午六点，节假日除外\n客服电话：400-123-4567",
        "七天之内可以无理由退货，运费由我们承担\n十五天之内可以换货，运费由顾客承担",
        "In the box:\n1.1 Cable\n1.2 Charger\n1.5 GB of memory",
    ],
)
def test_lines_that_stand_alone_stay_apart(source):
    assert texts(read("a.txt", source)) == [source]


def test_headings_in_plain_text():
    assert sections(read("a.txt", "Shop\n====\n\nHours\n-----\nNine.\n\n1.2 Late days\n\nTen.")) == [
        (["Hours"], "Nine."),
        (["Hours", "1.2 Late days"], "Ten."),
    ]
    assert sections(read("a.txt", "第一章 总则\n甲。\n第二章 退货\n乙。")) == [
        (["第一章 总则"], "甲。"),
        (["第二章 退货"], "乙。"),
    ]


@pytest.mark.parametrize(
    ("name", "unit"), [("a.md", "> "), ("a.md", "- "), ("a.html", "<div>"), ("a.htm", "<table><td>")]
)
def test_deep_nesting_is_refused(name, unit):
    with pytest.raises(ServiceError, match=f"{name}: The document is nested too deeply"):
        read(name, unit * 2000 + "text")
