"""A bot with enough phrasings for the classifier to answer alone."""

import itertools

import pytest

from dayi.v1.entry_pb2 import Entry
from dayi.v1.knowledge_pb2 import Release
from dayi.v1.question_pb2 import Question
from dayi_models.encoder.catalog import ENGLISH
from dayi_models.faq import content
from dayi_models.faq.training import build_release
from dayi_runtime.replica import Snapshot
from dayi_services.classifier.view import ClassifierView

TOPICS = "refund,parcel,password,invoice,warranty,coupon,battery,keyboard,mattress,visa,printer,insurance".split(",")
OPENINGS = "hi,hello,good morning,quick question,sorry,dear team,hey there,excuse me".split(",")
MIDDLES = "help with,a question on,trouble with,details about,advice on,news of".split(",")
ENDINGS = "please,thanks,today,if you can,right now".split(",")
ENTRIES = {
    topic: Entry(
        id=topic,
        question=f"my {topic}",
        phrasings=[f"{a} i need {b} my {topic} {c}" for a, b, c in itertools.product(OPENINGS, MIDDLES, ENDINGS)],
        tags={"first": topic[0]},
    )
    for topic in TOPICS
}
EASY = "hello i need help with the warranty thanks"


@pytest.fixture(scope="module")
def classify(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    entries = [content.Entry(entry.id, entry.question, entry.phrasings) for entry in ENTRIES.values()]
    build_release(entries, "blend", ENGLISH, {}, folder, lambda stage, done: None)

    def classify(text, entries=ENTRIES, **tags):
        view = ClassifierView(folder.parent, Snapshot(entries, frozenset(entries), Release(id=folder.name)), None)
        [result] = view.classify([Question(text=text, tags=tags)]).results
        return result.sure, [candidate.entry_id for candidate in result.candidates]

    return classify


def test_it_is_sure_of_an_easy_question(classify):
    sure, ids = classify(EASY)
    assert (sure, ids[0]) == (True, "warranty")


@pytest.mark.parametrize(
    "text",
    ["zxqv plorb", "hello i need help with my giraffe thanks", "can i paint zebra stripes across the old warranty"],
)
def test_it_leaves_the_unfamiliar_to_the_matcher(classify, text):
    assert not classify(text)[0]


def test_it_is_not_sure_of_an_entry_that_the_filter_excludes(classify):
    sure, ids = classify(EASY, first="p")
    assert not sure
    assert all(id.startswith("p") for id in ids)


def test_it_is_not_sure_while_it_lags_behind_an_edit(classify):
    assert not classify(EASY, ENTRIES | {"new": Entry(id="new", question="help with the warranty")})[0]
    assert "warranty" not in classify(EASY, {id: ENTRIES[id] for id in TOPICS if id != "warranty"})[1]
