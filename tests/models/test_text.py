import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayi_models.faq.profile import Profile
from dayi_models.text.analysis import Text
from dayi_models.text.normalize import exact_key, fold
from dayi_models.text.terms import hash_words, look_up


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("What’s E-4012?", "ＷＨＡＴＳ　ｅ４０１２", True),
        ("怎麼開發票？", "怎么\u200b开发票", True),
        ("Is 1.5 enough", "Is 15 enough", False),
        ("Do you teach C++?", "Do you teach C#?", False),
        ("👍", "👎", False),
        ("5% off", "$5 off", False),
    ],
)
def test_only_differences_without_meaning_are_dropped(one, other, same):
    assert (exact_key(fold(one)) == exact_key(fold(other))) == same


def test_chinese_is_read_as_characters_and_as_words():
    text = Text("iPhone自动续费")
    assert text.words == ["iphone", "自", "动", "续", "费"]
    assert set(hash_words(["自", "自动", "iphone"])) <= set(text.terms.tolist())


@given(st.sets(st.integers(0, 50)), st.lists(st.integers(0, 50)))
def test_look_up_agrees_with_a_dictionary(known, asked):
    places = {value: place for place, value in enumerate(sorted(known))}
    found = look_up(np.array(sorted(known), np.uint32), np.array(asked, np.uint32))
    assert found.tolist() == [places.get(value, len(known)) for value in asked]


@pytest.mark.parametrize(
    ("phrasings", "question", "agreement"),
    [
        (["How do I turn on alerts?"], "switch my alerts off", -1),
        (["How do I turn on alerts?"], "enable alerts", 1),
        (["How do I turn on alerts?"], "alerts", 0),
        (["如何绑定银行卡"], "怎么解绑银行卡", -1),
        (["Cancel my plan"], "I don't want to cancel my plan", 0),
        (["Freeze my card"], "unfreeze my card", -1),
        (["Turn alerts on", "Turn alerts off"], "disable alerts", 0),
        (["Are you open on Sundays?"], "周六开门吗", -1),
        (["Are you open on Sundays?"], "open saturday or sunday", 0),
        (["Book Monday", "Book Friday"], "book tuesday", 0),
        (["Error E-4012"], "got 4012", 1),
        (["Error E-4012"], "error F-4012", -1),
        (["Error E-1", "Error E-2"], "error e3", -1),
        (["Does it fit an iPhone 14?"], "does it fit an iphone15", -1),
        (["Wake me in 5 minutes", "Timer for 10 minutes"], "timer for 20 minutes", 0),
        (["Where is order 20250101?"], "where is order 20259999", 0),
    ],
)
def test_opposites_and_other_numbers_contradict_an_entry(phrasings, question, agreement):
    assert Profile([Text(phrasing) for phrasing in phrasings]).agreement(Text(question)) == agreement
