import itertools

import numpy as np
import pytest
import torch

from dayi_models.batches import stacked
from dayi_models.encoder.catalog import ENGLISH
from dayi_models.encoder.convert import prepare
from dayi_models.rcnn import paper, training
from dayi_models.rcnn.inference import StudentEncoder
from dayi_models.rcnn.labels import Labelled
from dayi_models.rcnn.network import Rcnn, Student, Twins
from dayi_models.rcnn.preprocessing import Speller, without_stop_words, words_of
from dayi_models.similarity import indexing, teaching
from dayi_models.similarity.index import VectorIndex
from dayi_models.similarity.ivf import IVF_FILE
from dayi_models.similarity.judge import Judge
from dayi_models.text.contrasts import Wording
from dayi_services.spaces import space_of

THINGS = "kettle teapot mug tray scale timer strainer whisk caddy flask spoon saucer".split()
# Neither an encoder nor a word count would take the ways of one group for each other.
WAYS = [
    ["how do i clean the {}", "the {} is stained", "is the {} fit for a dishwasher"],
    ["what does the {} cost", "any discount on the {}", "is the {} in the sale"],
    ["the {} arrived broken", "i want to return the {}", "refund for my {}"],
]


def quiet(stage, done):
    pass


def labelled_pairs(things):
    ways = [(group, way) for group, members in enumerate(WAYS) for way in members]
    return [
        (a.format(thing), b.format(thing), one == other)
        for thing in things
        for (one, a), (other, b) in itertools.combinations(ways, 2)
    ]


@pytest.fixture(scope="module")
def space():
    prepare(ENGLISH, quiet)
    return space_of(ENGLISH)


def test_the_papers_preprocessing_keeps_what_changes_a_question():
    speller = Speller([["password"]] * 5)
    words = [speller.mend(word) for word in words_of("why can't i reset the pasword, in c++?")]
    assert without_stop_words(words) == ["why", "not", "reset", "password", "c++"]
    assert len(words_of("word " * 80)) == 50


@pytest.mark.parametrize("network", [Rcnn(8, 4, 16), Student(8, 6, 4, 16)], ids=["paper", "student"])
def test_padding_does_not_move_a_vector(network):
    table, texts = torch.randn(9, 8), [np.array([1, 2]), np.array([3, 4, 5, 6, 7])]

    def vectors(*places):
        tokens, mask = map(torch.from_numpy, stacked(texts, np.array(places)))
        return network(table[tokens], mask)

    torch.testing.assert_close(vectors(0, 1), torch.cat([vectors(0), vectors(1)]))


def test_twins_do_not_care_which_question_is_first():
    twins, words = Twins(Student(8, 6, 4, 16)).eval(), torch.randn(1, 2, 4, 8)
    mask = torch.tensor([[[1.0, 1, 0, 0], [1, 1, 1, 1]]])
    torch.testing.assert_close(twins(words, mask)[0], twins(words.flip(1), mask.flip(1))[0])


def test_held_out_pairs_share_no_first_question_with_the_rest_and_swaps_keep_labels_true():
    random = np.random.default_rng(0)
    pairs = random.integers(200, size=(3_000, 2))
    labelled = Labelled(pairs, pairs[:, 0] % 20 == pairs[:, 1] % 20)
    taught, held = labelled.split(0.3, random)
    assert len(held.pairs) and not set(held.pairs[:, 0]) & set(taught.pairs.ravel())
    varied = labelled.varied(random)
    assert (varied != pairs).any() and ((varied[:, 0] % 20 == varied[:, 1] % 20) == labelled.labels).all()


def test_a_large_archive_gets_a_student_and_lists_which_the_next_release_reuses(space, tmp_path, monkeypatch):
    for name, value in (("STUDENT_FROM", 100), ("EXACT_UP_TO", 100), ("_EPOCHS", 20)):
        monkeypatch.setattr(indexing, name, value)
    questions = [way.format(thing) for thing in THINGS for ways in WAYS for way in ways]
    (first := tmp_path / "first").mkdir()
    assert indexing.index_questions(questions, space, None, first, quiet) == len(questions)
    assert (first / IVF_FILE).exists()
    student = StudentEncoder(first, space.pieces)
    assert np.vecdot(student.encode_all(questions), space.vectors(questions)).mean() > 0.8

    monkeypatch.delattr(training, "distil")
    (second := tmp_path / "second").mkdir()
    later, earlier = ["where is my parcel", *questions[1:]], indexing.Earlier(first, questions, len(questions))
    indexing.index_questions(later, space, earlier, second, quiet)
    index = VectorIndex(second)
    assert [index.search(vector, 1)[1][0] for vector in student.encode_all(later[:20])] == list(range(20))


def share_right(judge, pairs):
    scores = judge.scores([judge.pair(Wording(a), Wording(b)) for a, b, _ in pairs])
    return np.mean([(score > 0.5) == label for score, (*_, label) in zip(scores, pairs, strict=True)])


def test_a_few_labelled_pairs_set_the_threshold(space, tmp_path):
    def loose(things):
        """For this owner, any two questions about one thing are the same."""
        about = zip(things, [*things[1:], things[0]], strict=True)
        return [(f"is the {a} in the sale", f"the {b} is stained", a == b) for a, other in about for b in (a, other)]

    curve = teaching.learn(loose(THINGS[4:]), space, tmp_path, quiet)
    assert share_right(Judge(space, tmp_path, curve), loose(THINGS[:4])) > 0.8
    assert share_right(Judge(space), loose(THINGS[:4])) == 0.5


@pytest.mark.release
def test_many_labelled_pairs_train_the_twins(space, tmp_path, monkeypatch):
    monkeypatch.setattr(teaching, "_LEAST_FOR_TWINS", 50)
    monkeypatch.setattr("dayi_models.similarity.judge._MOST_TAUGHT", 20)
    things = [f"{colour} {thing}" for colour in ("red", "old", "tin") for thing in THINGS]
    curve, unseen = teaching.learn(labelled_pairs(things[2:]), space, tmp_path, quiet), labelled_pairs(things[:2])
    assert share_right(Judge(space, tmp_path, curve), unseen) > 0.95 > share_right(Judge(space), unseen)


def test_pairs_with_one_label_are_remembered_and_move_no_threshold(space, tmp_path):
    pairs = [pair for pair in labelled_pairs(THINGS) if pair[2]]
    assert teaching.learn(pairs, space, tmp_path, quiet) == []
    judge = Judge(space, tmp_path)
    assert judge.scores([judge.pair(Wording("The kettle is stained!"), Wording("How do I clean the kettle?"))]) == [1]


@pytest.mark.release
def test_the_papers_recipe_learns():
    scores = paper.train_and_test(labelled_pairs(THINGS[2:]), labelled_pairs(THINGS[:2]), 30, quiet)
    assert scores["accuracy"] > 85 and scores["f1"] > 70
