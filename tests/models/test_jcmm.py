import numpy as np
import pytest
import torch

from dayi_models.jcmm import export, training
from dayi_models.jcmm.inference import JcmmClassifier, JcmmHead
from dayi_models.jcmm.recipe import RECIPES
from dayi_models.text.analysis import Text
from dayi_models.text.terms import look_up

TOPICS = ["refund money", "parcel tracking", "password reset", "发票抬头"]
FRAMES = ["{}", "help with {}", "about {} please", "i have a {} problem"]
STANDARDS = [Text(topic) for topic in TOPICS]
UNSEEN = [Text(f"a long question that is on {topic}") for topic in TOPICS]


def score(head, question, standards):
    return head.score_each([(question, standards)])[0]


@pytest.fixture(scope="module", params=RECIPES.values(), ids=RECIPES)
def trained(request, tmp_path_factory):
    recipe, folder = request.param, tmp_path_factory.mktemp("jcmm")
    tokens = [recipe.tokens(Text(frame.format(topic))) for topic in TOPICS for frame in FRAMES]
    result = training.train(recipe, tokens, np.repeat(np.arange(4), 4), np.arange(4) * 4)
    export.save(result, folder)

    def bags(texts):
        return map(torch.from_numpy, recipe.bags([look_up(result.vocabulary, recipe.tokens(text)) for text in texts]))

    return result.model, bags, JcmmClassifier(recipe, folder), JcmmHead(recipe, folder)


def test_both_halves_learn(trained):
    *_, classifier, head = trained
    assert [prediction.entries[0] for prediction in classifier.predict(UNSEEN)] == [0, 1, 2, 3]
    assert [score(head, Text(f"{topic} help"), STANDARDS).argmax() for topic in TOPICS] == [0, 1, 2, 3]


def test_onnx_agrees_with_torch(trained):
    model, bags, classifier, head = trained
    with torch.no_grad():
        logs = model.classifier(model.pool(*bags(UNSEEN))).log_softmax(1).sort(descending=True).values
        scores = model.match_bags(*bags(UNSEEN[:1]), *bags(STANDARDS))
    np.testing.assert_allclose([found.log_probabilities for found in classifier.predict(UNSEEN)], logs, atol=1e-2)
    np.testing.assert_allclose(score(head, UNSEEN[0], STANDARDS), scores, atol=1e-3)


def test_padding_changes_nothing(trained):
    *_, classifier, head = trained
    short = Text("refund")
    [alone], [batched, _] = classifier.predict([short]), classifier.predict([short, UNSEEN[1]])
    np.testing.assert_allclose(batched.log_probabilities, alone.log_probabilities, atol=1e-4)
    np.testing.assert_allclose(score(head, short, [short, UNSEEN[1]])[0], score(head, short, [short])[0], atol=1e-5)


def test_pooling_is_the_same_in_training_and_in_answering(trained):
    model, bags, *_ = trained
    torch.testing.assert_close(model.train().pool(*bags(UNSEEN)), model.eval().pool(*bags(UNSEEN)))


def test_the_matching_head_trains_on_the_classifiers_mistakes():
    logits = torch.tensor([[0.0, 9.0, 5.0, 7.0], [3.0, 2.0, 1.0, 0.0]])
    assert training.with_mistakes(logits, torch.tensor([0, 0]), 3).tolist() == [[0, 1, 3], [0, 1, 2]]
