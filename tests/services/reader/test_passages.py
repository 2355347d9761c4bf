import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayi_models.text.analysis import Text
from dayi_services.knowledge.document_records import DocumentRecord, to_proto
from dayi_services.reader.passages import Document
from dayi_services.reader.rows import named_row
from dayi_services.reader.sections import show

PIECES = [
    "word",
    "字",
    "。",
    ". ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "**",
    ":\n",
    "- ",
    "1. ",
    "📦",
    " <!-- secret --> ",
    "[a](/secret)",
]


def document_of(markdown):
    return Document(to_proto("a", DocumentRecord("a", markdown).laid_out().body(), 1))


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.data())
def test_any_span_has_a_place_and_shows_nothing_hidden(pieces, data):
    document = document_of("Start " + "".join(pieces))
    for passage in document.passages:
        own = [at for at in np.flatnonzero(passage.own()).tolist() if not passage.text[at].isspace()]
        first, last = sorted(data.draw(st.sampled_from(own)) for _ in range(2))
        start, end = document.visible_part(passage, first, last + 1)
        place, marked = passage.in_document(start, end), passage.text[start:end]
        quote = document.text[slice(*place)]
        assert passage.in_passage(*place) == (start, end)
        assert (quote[0], quote[-1], quote.count("secret")) == (marked[0], marked[-1], marked.count("secret"))


@given(st.lists(st.sampled_from([*PIECES[:-1], "\n## Part\n", "\n|a|b|\n|-|-|\n|1|2|\n", "word " * 150]), max_size=25))
def test_what_is_shown_fits_and_the_whole_loses_nothing(pieces):
    document = document_of("Start " + "".join(pieces))
    for passage in document.passages:
        assert 0 < len(show(document, passage, len(passage.message.section), 300, 1_000).markdown) <= 1_000
    whole = show(document, document.passages[-1], 0, 10**6, 10**6)
    assert not whole.is_partial and whole.markdown.count("📦") == document.text.count("📦")


@pytest.mark.parametrize(
    ("question", "asked"), [("What is the weight of the L-20?", "900 g"), ("Which L-20 has a weight of 900 g?", None)]
)
def test_a_question_that_names_a_column_is_answered_from_it(question, asked):
    [passage] = document_of("| Model | Height | Weight |\n|-|-|-|\n| L-20 | 35 cm | 900 g |").passages
    row = named_row([passage], Text(question))
    assert (row.asked and passage.text[slice(*row.asked)]) == asked


def test_a_reply_from_far_down_a_table_has_its_header():
    document = document_of("| Part | Price |\n|-|-|\n" + "".join(f"| P-{n} | ${n} |\n" for n in range(400)))
    shown = show(document, document.passages[-2], 0, 800, 2_000)
    assert shown.is_partial and shown.markdown.startswith("| Part | Price |\n| --- | --- |\n| P-3")


def test_a_list_comes_with_what_introduces_it():
    filler = "It lasts a year. " * 60
    document = document_of(f"{filler}\n\nWe do not cover:\n\n- water damage\n- theft\n\n{filler}")
    [passage] = (one for one in document.passages if "theft" in one.text)
    assert show(document, passage, 0, 100, 2_000).markdown == "We do not cover:\n\n- water damage\n- theft"


@pytest.mark.parametrize(
    ("format", "text", "shown"),
    [
        ("markdown", "1. See [it][a].\n\n[a]: https://example.com", "1. See [it](https://example.com)."),
        ("html", "<p>2 * 3<ol><li>One<li>Two</ol>", "2 \\* 3\n\n1. One\n2. Two"),
    ],
)
def test_a_document_that_was_stored_without_markdown_gets_it(format, text, shown):
    body = DocumentRecord("a", text).laid_out(format).body()
    for passage in body["passages"]:
        del passage["blocks"]
    document = Document(to_proto(f"a.{format}", body, 1))
    assert show(document, document.passages[0], 0, 800, 800).markdown == shown


def test_a_cell_that_is_repeated_from_the_row_above_is_not_quoted_at_this_rows_offsets():
    html = "<table><tr><th>Model<th>Price<tr><td>L-20<td rowspan=2>$9<tr><td>L-40</table>"
    [passage] = document_of(html).passages
    assert named_row([passage], Text("price of the L-20")).asked
    assert not named_row([passage], Text("price of the L-40"))
