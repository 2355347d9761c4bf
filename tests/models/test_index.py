import numpy as np
import pytest

from dayi_models.faq import tuning
from dayi_models.faq.content import Entry, without
from dayi_models.faq.index import Kernel, Phrasing, PhrasingIndex
from dayi_models.faq.misfiled import by_entry, find_misfiled
from dayi_models.faq.wording import Wording

TOPICS = 20


def bot(misfiled):
    """Each topic has a direction and terms of its own. A phrasing is a noisy draw from them."""
    rng = np.random.default_rng(0)
    directions = rng.normal(size=(TOPICS, 32))
    known, texts = {}, [[] for _ in range(TOPICS)]
    for number in range(1500):
        topic = number % TOPICS
        vector = (directions[topic] + rng.normal(size=32) * 0.3).astype(np.float32)
        terms = np.unique([*rng.integers(0, 6, 5) + 10 * topic, *rng.integers(1000, 1010, 2)]).astype(np.uint32)
        known[str(number)] = Phrasing(terms, vector / np.linalg.norm(vector))
        texts[rng.integers(TOPICS) if rng.random() < misfiled else topic].append(str(number))
    return [Entry(str(topic), own[0], own) for topic, own in enumerate(texts)], known


def indexed(entries, known):
    return entries, known, PhrasingIndex([[known[text] for text in entry.phrasings] for entry in entries], 0)


def test_misfiled_phrasings_are_noticed_and_a_clean_bot_keeps_the_default():
    assert tuning.choose_kernel(*indexed(*bot(misfiled=0))) == Kernel()
    assert tuning.is_noisy(tuning.choose_kernel(*indexed(*bot(misfiled=0.5))))


def test_each_misfiled_phrasing_is_named_with_the_entry_that_suits_it():
    entries, known = bot(misfiled=0.02)
    stray = {(text, one.id, str(int(text) % TOPICS)) for one in entries for text in one.phrasings}
    stray = {(text, filed, topic) for text, filed, topic in stray if filed != topic}
    found = set(find_misfiled(*indexed(entries, known), Kernel()))
    assert found <= stray
    assert len(found) >= 0.9 * len(stray) > 10


def test_a_noisy_bot_sets_aside_what_is_misfiled_but_never_a_standard_question():
    entries, known, index = indexed(*bot(misfiled=0.3))
    kept = without(entries, by_entry(find_misfiled(entries, known, index, Kernel(0.7, 1))))
    fits = [int(text) % TOPICS == int(one.id) for one in kept for text in one.phrasings]
    assert np.mean(fits) > 0.95
    assert sum(fits) > 0.95 * sum(int(text) % TOPICS == int(one.id) for one in entries for text in one.phrasings)
    assert without(entries[:1], {"0": set(entries[0].phrasings)})[0].phrasings == [entries[0].question]


def test_a_small_entry_is_not_drowned_out_by_a_wary_kernel():
    entries, known = bot(misfiled=0)
    new = Phrasing(np.array([5000], np.uint32), np.eye(32, dtype=np.float32)[0])
    index = PhrasingIndex([*([known[text] for text in entry.phrasings] for entry in entries), [new]], 0)
    near = index.search(new, Kernel(0.7, 1), [], None)
    assert (near.entries[near.vote.argmax()], near.vote.max()) == (TOPICS, pytest.approx(0.9, abs=0.05))


def test_the_shortlist_keeps_to_the_filter_and_has_the_wanted_entries():
    _, known, index = indexed(*bot(misfiled=0))
    missing = sorted(set(range(TOPICS)) - set(index.search(known["3"], Kernel(), [], None).entries))
    assert missing[0] in index.search(known["3"], Kernel(), missing[:1], None).entries
    assert index.search(known["3"], Kernel(), [], np.arange(TOPICS) > 17).entries.tolist() == [18, 19]


def test_wording_between_rows_agrees_with_searching_for_each():
    terms = [phrasing.terms for phrasing in bot(misfiled=0)[1].values()]
    wording, rows = Wording(terms), np.array([40, 0, 7, 20, 1499])
    expected = np.array([wording.cosines(terms[row])[rows] for row in rows])
    apart = ~np.eye(len(rows), dtype=bool)
    np.testing.assert_allclose(wording.between(rows)[apart], expected[apart], atol=1e-6)
