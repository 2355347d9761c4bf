"""`dayi train`, on a task small enough to learn in seconds."""

import json
import random
import shutil

import pytest
from huggingface_hub.constants import HF_HOME

from product import SHOP, Server, dayi, dayi_json, write_csv

THINGS = "lamp desk chair kettle sofa clock rug shelf".split()
COLOURS = "red green blue white black brown".split()


def write_set(path, count, seed):
    choose = random.Random(seed).choice
    paragraphs = []
    for number in range(count):
        thing, colour = choose(THINGS), choose(COLOURS)
        text = f"{'Yes. ' * choose(range(4))}The {thing} is {colour}{' now' * choose(range(3))}."
        answers = [{"text": colour, "answer_start": text.index(colour)}]
        paragraphs.append(
            {"context": text, "qas": [{"id": number, "question": f"What colour is the {thing}?", "answers": answers}]}
        )
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"data": [{"title": "Things", "paragraphs": paragraphs}]}))


@pytest.mark.release
def test_the_papers_reader_trains_and_then_answers(home, tmp_path):
    write_set(tmp_path / "data" / "train-v1.json", 240, seed=0)
    write_set(tmp_path / "data" / "dev-v1.json", 20, seed=1)
    scores = dayi_json(
        home, "train", "bidaf", "--data", tmp_path / "data", "--output", tmp_path / "out", "--epochs", 20
    )
    assert scores["f1"] > 90
    with Server(home, DAYI_READER=str(tmp_path / "out")) as server:
        assert (
            server.read("What colour is the rug?", "Yes. The rug is green now.", always_answer=True)[0]["text"]
            == "green"
        )


@pytest.mark.release
def test_an_adapter_trains_and_then_answers(home, tmp_path):
    write_set(tmp_path / "data" / "train.json", 60, seed=0)
    scores = dayi_json(
        home, "train", "reader", "--data", tmp_path / "data", "--output", tmp_path / "out", "--epochs", 1
    )
    assert scores["f1"] > 80
    with Server(
        home, DAYI_READER=str(tmp_path / "out"), XDG_CACHE_HOME=str(tmp_path / "cache"), HF_HOME=HF_HOME
    ) as server:
        assert "green" in server.read("What colour is the rug?", "The rug is green.", always_answer=True)[0]["text"]


@pytest.mark.release
def test_any_extractive_model_can_be_the_reader_and_no_other(home):
    with Server(home, DAYI_READER="distilbert/distilbert-base-cased-distilled-squad") as server:
        assert server.read("Who signs refunds?", "Mei Lin signs refunds.")[0]["text"] == "Mei Lin"
    with Server(home, DAYI_READER="sentence-transformers/all-MiniLM-L6-v2") as server:
        status, result = server.call("POST", "/v1/read", {"question": "Who?", "text": "Mei."})
        assert status == 503 and "not trained for extractive question answering" in result["error"]["message"]


def test_jcmm_trains_without_touching_the_home(home, tmp_path):
    shutil.copy(SHOP, tmp_path / "faq.csv")
    write_csv(tmp_path / "test.csv", [("stop sending me the newsletter", "news_off")], header=("question", "id"))
    assert dayi_json(home, "train", "jcmm", "--data", tmp_path)["accuracy"] == 1
    assert not home.exists()


def test_data_in_another_format_is_refused(home, tmp_path):
    (tmp_path / "train.jsonl").write_text('{"question": "Why?"}')
    done = dayi(home, "train", "bidaf", "--data", tmp_path, "--output", tmp_path / "out")
    assert done.returncode == 1 and "train.jsonl: This is not SQuAD's format" in done.stderr
