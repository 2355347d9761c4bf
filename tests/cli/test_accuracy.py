"""Fails when a change makes answers worse, on a help centre and an FAQ that no weights were fitted on.

The pages and the questions were written and labelled by a model. Each floor is a few questions under today's figure.
"""

from pathlib import Path

import pytest

from product import dayi_json

pytestmark = pytest.mark.release

HELP_CENTRE = Path(__file__).parents[1] / "data" / "help_centre"


@pytest.mark.parametrize(("language", "floors"), [("en", (0.46, 0.78, 0.75)), ("zh", (0.39, 0.68, 0.75))])
def test_right_precision_and_reach_hold(home, language, floors):
    dayi_json(home, "import", HELP_CENTRE / language)
    scores = dayi_json(home, "eval", HELP_CENTRE / f"{language}.jsonl")
    figures = scores["right"], scores["precision"], scores["reach"]
    assert all(figure >= floor for figure, floor in zip(figures, floors, strict=True)), (figures, scores["misses"])
