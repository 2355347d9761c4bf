import numpy as np
import pytest

from dayi_models.experts import lessons, ranking, training
from dayi_models.experts.community import Community
from dayi_models.experts.history import Answered, History
from dayi_models.experts.ranking import ANSWERS, Networks, Ranker

SUBJECTS = np.eye(8, dtype=np.float32)


def history(count):
    """Subject n is person n's, who wins. Someone else adds an answer a day later."""
    random = np.random.default_rng(0)
    return History.empty().extended(
        Answered(thread, f"u{person}", "", thread, thread + late, 3 - 3 * late, not late)
        for thread in range(count)
        for person, late in ((thread % 8, 0), (8 + random.integers(20), 1))
    )


def vectors_of(rows):
    return SUBJECTS[rows % 8]


def test_a_lesson_sees_nothing_from_after_its_stop(monkeypatch):
    seen = []
    monkeypatch.setattr(lessons, "_lesson", lambda community, future, *_: seen.append((community, future)))
    monkeypatch.setattr(lessons, "Community", lambda past, _: past)
    list(lessons.lessons(history(400).answers, vectors_of))
    assert len(seen) > 10
    assert all(past["day"].max() < future["asked"].min() for past, future in seen)


def test_training_learns_what_the_prior_does_not_know(tmp_path, monkeypatch):
    monkeypatch.setattr(ranking, "PRIOR", np.zeros_like(ranking.PRIOR))
    known = history(400)
    training.train(list(lessons.lessons(known.answers, vectors_of)), tmp_path, lambda stage, done: None)
    ranker = Ranker(Community(known.answers, vectors_of), Networks(tmp_path))
    best = [
        known.people[ranker.community.people[ranker.scores(subject)[:, ANSWERS].argmax()]][0] for subject in SUBJECTS
    ]
    assert best == [f"u{person}" for person in range(8)]


@pytest.mark.parametrize("day", [np.nan, 5])
@pytest.mark.parametrize("count", [0, 1])
def test_the_smallest_communities_have_scores(count, day):
    answers = History.empty().extended([Answered(0, "u", "", day, day, 0, False)] * count).answers
    scores = Ranker(Community(answers, vectors_of), None).scores(SUBJECTS[0])
    assert scores.shape == (count + 1, 2) and np.isfinite(scores).all()
