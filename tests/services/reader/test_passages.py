import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayi_models.text.analysis import Text
from dayi_services.knowledge.document_records import DocumentRecord, to_proto
from dayi_services.reader.excerpts import in_sentence
from dayi_services.reader.passages import Document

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
def test_any_span_has_a_place_and_a_sentence_and_shows_nothing_hidden(pieces, data):
    document = document_of("Start " + "".join(pieces))
    for passage in document.passages:
        own = [at for at in np.flatnonzero(passage.quotable(Text("x"))).tolist() if not passage.text[at].isspace()]
        first, last = sorted(data.draw(st.sampled_from(own)) for _ in range(2))
        start, end = document.visible_part(passage, first, last + 1)
        place, marked = passage.in_document(start, end), in_sentence(passage.text, start, end).marked
        quote = document.text[slice(*place)]
        assert passage.in_passage(*place) == (start, end)
        assert (quote[0], quote[-1], quote.count("secret")) == (marked[0], marked[-1], marked.count("secret"))


@pytest.mark.parametrize(
    ("question", "quotable"),
    [("What is the weight of the L-20?", "900 g"), ("Which has a weight of 900 g?", "L-20 35 cm 900 g")],
)
def test_a_question_that_names_a_column_is_answered_from_it(question, quotable):
    [passage] = document_of("| Model | Height | Weight |\n|-|-|-|\n| L-20 | 35 cm | 900 g |").passages
    assert "".join(np.where(passage.quotable(Text(question)), list(passage.text), " ")).split() == quotable.split()


def test_an_item_comes_with_what_introduces_its_list():
    text = "It lasts a year. We do not cover:\n- water damage\n- theft\nCall us."
    shown = in_sentence(text, text.index("theft"), text.index("theft") + 5)
    assert (shown.before, shown.marked, shown.after) == ("We do not cover:\n- water damage\n- ", "theft", "")
