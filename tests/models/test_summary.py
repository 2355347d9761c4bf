import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayi_models.summary.choosing import Limits, joined
from dayi_models.summary.sentences import given as given_sentences
from dayi_models.summary.sentences import split
from dayi_models.summary.summarizer import PRESETS, ranks_of, summarize
from dayi_services.spaces import space_of


def chains(text):
    return [" + ".join(one.text for one in sentence.chain) for sentence in split(0, text) if sentence.chain]


@pytest.mark.parametrize(
    ("text", "usable"),
    [
        ("Hi Sam, boil it with vinegar. Hope this helps!", ["boil it with vinegar."]),
        ("谢邀。用柠檬酸泡一晚。望采纳！", ["用柠檬酸泡一晚。"]),
        (
            "先加水，再多放几个柠檬片煮开。然后冲净。",
            ["先加水，再多放几个柠檬片煮开。", "先加水，再多放几个柠檬片煮开。 + 然后冲净。"],
        ),
        ("Use vinegar. This removes scale.", ["Use vinegar.", "Use vinegar. + This removes scale."]),
        ("This is wrong. As mentioned above, vinegar works. Have you tried lemon?", []),
        ("Same problem! 如下图所示。", []),
        ("Yes. Vinegar is safe in\na steel kettle.", ["Yes. Vinegar is safe in a steel kettle."]),
        ("Do the following:\n\n1. Fill it.\n2. Boil it.", ["Do the following:\n1. Fill it.\n2. Boil it."]),
        ("1. Fill it.\n\nWait a while before going on.\n\n2. Boil it.", ["Wait a while before going on."]),
        ("Run:\n```\ndescale --all. Now.\n```", ["Run:\n```\ndescale --all. Now.\n```"]),
        ("Run:\n```\n" + "descale. " * 200 + "\n```", []),
        ("> Bleach is fine.\n\nBleach ruins a kettle.", ["Bleach ruins a kettle."]),
    ],
)
def test_only_what_can_be_read_alone_is_usable(text, usable):
    assert chains(text) == usable


@given(
    st.lists(
        st.sampled_from(
            ["Use it", "this", "好", ". ", "。", ":", "\n", "\n\n", "- ", "1. ", "```", "> ", "(", "Hi, ", " "]
        )
    )
)
def test_every_sentence_is_its_answers_own_words(pieces):
    text = "".join(pieces)
    for sentence in split(0, text):
        assert sentence.text.replace(">", "").split() == text[sentence.start : sentence.end].replace(">", "").split()
        assert len(sentence.chain) <= 3


def summary(question, answers, merits, limits=None, preset="default"):
    cut = [sentence for number, text in enumerate(answers) for sentence in split(number, text)]
    return joined(summarize(question, cut, ranks_of(merits), space_of(""), PRESETS[preset], limits or Limits(5, 1_000)))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(
    "answers",
    [
        ["Yes, a dishwasher does no harm. Use the top rack.", "No, it cracks the glaze. Wash the pot by hand."],
        ["The pot is safe in a dishwasher.", "The pot is not safe in a dishwasher."],
        ["Wash the pot at 40 degrees.", "Wash the pot at 70 degrees."],
        ["可以放进洗碗机。", "不可以放进洗碗机。"],
    ],
)
def test_of_two_answers_that_disagree_only_the_better_is_heard(answers, preset):
    for merits in ([2, 1], [1, 2]):
        assert summary("Can the pot go in a dishwasher?", answers, merits, preset=preset) == answers[merits.index(2)]


def test_answers_keep_their_own_paragraphs_and_order_and_nothing_is_repeated():
    answers = [
        "Soak the kettle in lemon juice.",
        "Fill the kettle with vinegar. Rinse twice.",
        "Soak the kettle in lemon juice!",
    ]
    assert summary("Descaling a kettle", answers, [2, 3, 1]) == f"{answers[1]}\n\n{answers[0]}"


@given(st.integers(1, 4), st.integers(1, 120))
def test_a_summary_keeps_to_its_limits(sentences, characters):
    answers = [
        "Fill the kettle with vinegar. Then boil it. Rinse twice.",
        "Soak the kettle in lemon juice. Dry it well.",
    ]
    text = summary("Descaling a kettle", answers, [1, 1], Limits(sentences, characters))
    assert len(text) <= characters and text.count(".") <= sentences
    assert text or characters < len("Rinse twice.")
    assert "Then" not in text or "vinegar" in text


def test_sentences_that_the_caller_cut_are_not_changed():
    texts = ["Use vinegar. It works.", "Like so:", "2. Boil it."]
    assert [one.text for one in given_sentences(0, texts) if one.chain] == texts[:1]
