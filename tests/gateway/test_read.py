"""/v1/read, with the faults that users of other readers report. `Server.read` checks every offset."""

from itertools import combinations

import pytest

FILLER = "The orchard lies on a south slope, and its apples ripen late in a dry year. "


def test_a_chinese_answer_is_a_short_exact_slice(shop):
    best = shop.read("保修期多久", "保修期为“两年”，请联系𠮷田门店。")[0]["text"]
    assert "两年" in best and len(best) <= 4


def test_a_character_that_the_model_lacks_comes_back_as_written(shop):
    assert "𠮷田门店" in shop.read("应该联系哪家门店？", "保修期为“两年”，请联系𠮷田门店。")[0]["text"]


def test_traditional_characters_stay_as_they_are(shop):
    assert "兩年" in shop.read("保修期是多长时间？", "本產品於臺灣製造。整機保修期為兩年，濾芯除外。")[0]["text"]


def test_offsets_count_code_points_of_the_text_as_given(shop):
    assert (
        "14 days" in shop.read("When do returns close?", "📦📦 Ｎｏｔｅ:\n\n\nReturns close after 14 days.")[0]["text"]
    )


@pytest.mark.parametrize(("before", "after"), [(530, 0), (530, 200), *((count, 18) for count in range(11, 19))])
def test_an_answer_is_found_wherever_it_lies_in_a_long_text(shop, before, after):
    text = FILLER * before + "The locker code is 7731. " + FILLER * after
    [answer] = shop.read("What is the locker code?", text)
    assert (answer["text"], answer["start"]) == ("7731", text.index("7731"))


@pytest.mark.parametrize("text", ["Opens at 9", "好", "", " \n", "📦", "\u200b"])
@pytest.mark.parametrize("always", [False, True])
def test_a_tiny_text_is_no_error(shop, text, always):
    assert len(shop.read("When does it open?", text, always_answer=always)) <= 1


def test_answers_do_not_overlap(shop):
    answers = shop.read("Who signs refunds?", "Mei Lin signs refunds.")
    assert answers[0]["text"] == "Mei Lin"
    assert all(one["end"] <= other["start"] or other["end"] <= one["start"] for one, other in combinations(answers, 2))


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("Who signs refunds?", FILLER),
        ("保修期多久？", "果园在朝南的山坡上，种了三百棵苹果树。"),
        ("。。。", "保修期为两年。"),
    ],
)
def test_an_unrelated_text_has_no_answer_unless_one_is_demanded(shop, question, text):
    assert shop.read(question, text) == []
    [forced] = shop.read(question, text, always_answer=True)
    assert forced["text"] and forced["confidence"] < 0.5


def test_another_code_is_not_an_answer(shop):
    text = "Error E01 means that the tank is empty. Error E02 means that the lid is open."
    assert "lid is open" in shop.read("What does error E02 mean?", text)[0]["text"]
    assert shop.read("What does error E03 mean?", text) == []


@pytest.mark.parametrize(
    ("body", "key", "status"),
    [
        ({"question": "Who?", "text": "Mei."}, None, 401),
        ({"question": " ", "text": "Mei."}, "test-key", 400),
        ({"question": "Who?"}, "test-key", 400),
        ({"question": "Who?", "text": "a" * 2_000_001}, "test-key", 413),
    ],
    ids=["no key", "no question", "no text", "too long"],
)
def test_bad_requests_are_refused(shop, body, key, status):
    assert shop.call("POST", "/v1/read", body, key=key)[0] == status
