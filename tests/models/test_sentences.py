import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dayi_models.text.sentences import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It opens at 9. |It closes at 5! |Does it? |Yes. |it does",
        "Dr. Lee and J. A. Smith live at No. 5 Main St. in the U.S. capital.",
        "Use a card, e.g. Visa. |It costs $1.50. |The answer is no. |Ask again.",
        "We bought it from Acme Inc. |The price was fair. |Try plan B. |It works.",
        "It takes 20ms. |Then it stops.",
        "See https://example.com/a.html?b=1 or write to a.b@example.com. |Thanks.",
        'He said "Stop." |Then he left. |(It was late.) |"Why?" she asked.',
        "1. Open the lid. |Wait... then close it.",
        "Hours: 9-5\r\n|Phone: 123\n\n  |End",
        "今天开门。|明天呢？|不开！|他说：“好。”|价格是3.5元。",
        "点击“忘记密码？”按钮。|可以吗?|可以.|访问example.com。",
    ],
)
def test_sentences_end_at_the_bars(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in sentences(text)] == [part.strip() for part in marked.split("|")]


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.text('aB1.?。好”"( \n\u3000', max_size=30))
def test_sentences_are_trimmed_and_cover_the_text(text):
    found = [text[start:end] for start, end in sentences(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


@pytest.mark.parametrize("unit", [".", " ", "a. ", "”", "好。"])
def test_time_is_linear(unit):
    started = time.process_time()
    sentences(unit * 30_000 + "x")
    assert time.process_time() - started < 2
