import numpy as np

from dayi_models.faq.content import Entry
from dayi_models.specialist.lessons import lessons, material


def test_an_answer_is_learnt_from_only_when_it_is_one_entrys_own():
    entries = [Entry(id, f"{id}?") for id in ("wrap", "vegan", "fees", "refused")]
    texts, owners, turns = material(entries, {"wrap": "Yes.", "vegan": "Yes.", "fees": "We charge 1%.", "refused": ""})
    assert list(zip(texts, owners, turns, strict=True)) == [
        ("wrap?", 0, 1),
        ("vegan?", 1, 1),
        ("fees?", 2, 1),
        ("We charge 1%.", 2, 3),
        ("refused?", 3, 1),
    ]


def test_a_lesson_has_nothing_of_another_entry_or_of_a_held_out_phrasing():
    tokens, owners = [np.array([-1, *[row] * 6, -2]) for row in range(6)], np.array([0, 0, 0, 1, 1, 1])
    made = list(lessons(tokens, owners, np.array([0, 1, 1, 3, 4]), 200, 8, np.random.default_rng(0)))
    used = {(row, piece) for texts, rows in made for text, row in zip(texts, rows, strict=True) for piece in text[1:-1]}
    assert used == {(row, piece) for mates in ((0, 1), (3, 4)) for row in mates for piece in mates}
    assert sum(len(lesson.rows) for lesson in made) == 200
