import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers

from dayi_models.bidaf.network import Bidaf
from dayi_models.reading.decoding import decode
from dayi_models.reading.inputs import bidaf_inputs
from dayi_models.reading.scoring import exact_match, f1
from dayi_models.reading.training import tag_loss
from dayi_models.reading.windows import TEXT_TOKENS, cut, tokenize
from dayi_models.text.bm25 import Bm25
from dayi_models.text.codes import without_other_codes
from dayi_models.text.normalize import fold_in_place

WORDS = Tokenizer(models.WordLevel({"[PAD]": 0, "[UNK]": 1, "a": 2, "b": 3}, "[UNK]"))
WORDS.pre_tokenizer = pre_tokenizers.Whitespace()


def tags(count, starts, ends, nothing=0):
    logits = np.full((count + 1, 2), -9, np.float32)
    logits[0] = nothing
    for column, places in enumerate((starts, ends)):
        logits[[place + 1 for place in places], column] = list(places.values())
    return logits


@given(st.text(st.one_of(st.characters(), st.sampled_from("兩乾著麼“１…𠮷"))))
def test_folding_in_place_keeps_every_offset(text):
    assert len(fold_in_place(text)) == len(text)


@given(st.integers(1, 2000))
def test_every_span_up_to_the_longest_answer_is_whole_in_some_window(count):
    windows = [(window.text.offsets[0, 0] // 2, len(window.text)) for window in cut(WORDS, "a", "b " * count)]
    assert max(size for _, size in windows) <= TEXT_TOKENS
    for start in range(0, count, 7):
        assert any(first <= start and min(count, start + 64) <= first + size for first, size in windows)


def test_tags_mark_several_answers_that_never_overlap():
    text = tokenize(WORDS, "one two three four five")
    spans = decode(tags(5, {0: 5, 1: 3, 4: 2}, {1: 5, 4: -2}), text, most=2)
    assert [text.source[span.start : span.end] for span in spans] == ["one two", "five"]


def test_no_answer_lowers_a_spans_odds():
    text = tokenize(WORDS, "one two")
    sure, unsure = (decode(tags(2, {0: 3}, {0: 3}, nothing), text, 1)[0] for nothing in (0, 6))
    assert sure.odds > 0 > unsure.odds


def test_a_span_does_not_cross_what_may_not_be_quoted():
    text = tokenize(WORDS, "one two three")
    spans = decode(tags(3, {0: 5}, {2: 5}), text, 3, np.array([True, False, True]))
    assert {text.source[span.start : span.end] for span in spans} == {"one", "three"}


def test_the_tag_loss_is_binary_cross_entropy_over_the_words():
    logits = torch.randn(2, 5, 2, generator=torch.Generator().manual_seed(0))
    wanted = torch.zeros(2, 4, 2)
    wanted[0, 1, 0] = wanted[0, 2, 1] = 1
    expected = torch.nn.functional.binary_cross_entropy_with_logits(logits[:, 1:], wanted, reduction="sum") / 2
    assert tag_loss(logits, torch.tensor([[2, 3], [0, 0]])) == pytest.approx(expected.item())


def test_bidaf_gives_the_same_tags_in_a_batch_as_alone():
    torch.manual_seed(0)
    model = Bidaf(torch.randn(4, 100)).eval()
    short, long = cut(WORDS, "a", "b a c") + cut(WORDS, "b a b", "a a b c b a")

    def run(*windows):
        return model(**{name: torch.from_numpy(array) for name, array in bidaf_inputs(windows).items()})

    assert torch.allclose(run(short, long)[0, :4], run(short)[0], atol=1e-5)


def test_scores_count_english_words_and_chinese_characters():
    assert exact_match("The 14 days.", ["none", "14 days"])
    assert f1("after 14 days", ["14 days"]) == pytest.approx(0.8)
    assert f1("为两年", ["两年。"]) == pytest.approx(0.8)


def test_bm25_prefers_rare_terms_and_short_texts():
    index = Bm25([np.array(terms, np.uint32) for terms in ([1, 2], [1, 3], [1, 3, 4, 5, 6], [], [1])])
    assert np.argsort(-index.scores(np.array([1, 3, 9], np.uint32)))[:2].tolist() == [1, 2]
    assert not Bm25([]).scores(np.array([1], np.uint32)).size


def test_only_sentences_about_a_rival_code_are_blanked():
    text = "E01 is low water. Refill it.\nE02 is heat. E03 is ice. Wait.\nThe K-5 is white."
    left = without_other_codes("what is Ｅ-02", text)
    assert len(left) == len(text)
    assert left.split() == "E02 is heat. Wait. The K-5 is white.".split()
