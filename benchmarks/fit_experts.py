"""Fits the prior with which a community's answerers are ranked before any training, and writes it into the package.

It reads the small Stack Exchange sites, and the first 80% of travel by date.
Usage: python benchmarks/fit_experts.py DATA
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from data_sets import split_by_date
from scipy import optimize
from server import dayi

from dayi_models.experts import ranking
from dayi_models.experts.history import History
from dayi_models.experts.lessons import lessons
from dayi_models.similarity.space import VECTORS_FILE

PULL = (30, 30)
# Trust rests only on signs that compare a person with others, so that answering much and badly earns none.
COMPARATIVE = [*range(10, 18), 23, 24, 29, 30]


def fit(taught, score):
    """No weight is negative, so that in any community more of a good thing never counts against someone."""
    tables = []
    for lesson in taught:
        people, affinity, offsets, credit = lesson.choices[score]
        rows = credit.any(1)
        standing = np.broadcast_to(lesson.standing[people], (*affinity.shape[:2], lesson.standing.shape[1]))
        arrays = (
            np.concatenate([standing[rows], affinity[rows]], -1),
            np.broadcast_to(offsets, credit.shape)[rows],
            credit[rows],
        )
        tables.append([torch.from_numpy(array) for array in arrays])
    width = tables[0][0].shape[-1]

    def loss(values):
        weights = torch.tensor(values, dtype=torch.float32, requires_grad=True)
        total = PULL[score] * weights @ weights
        total -= sum(((signs @ weights + offsets).log_softmax(-1) * credit).sum() for signs, offsets, credit in tables)
        total.backward()
        return total.item(), weights.grad.double().numpy()

    bounds = [(0, None if score == ranking.ANSWERS or sign in COMPARATIVE else 0) for sign in range(width)]
    fitted = optimize.minimize(
        loss, np.zeros(width), jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 60}
    )
    return [round(float(weight), 2) for weight in fitted.x]


def lessons_of(source, home):
    dayi(home, "import", source)
    [folder] = home.glob("releases/*")
    vectors = np.load(folder / VECTORS_FILE).astype(np.float32)
    return list(lessons(History.load(folder).answers, vectors.__getitem__))


def main():
    data = Path(sys.argv[1], "threads")
    with tempfile.TemporaryDirectory() as scratch:
        split_by_date(data / "travel/threads.jsonl", travel := Path(scratch, "travel.jsonl"))
        sources = [travel, *(data / name for name in ("beer", "cardano", "matheducators"))]
        taught = [lesson for source in sources for lesson in lessons_of(source, Path(scratch, source.stem))]
    lines = ",\n".join(f"  {json.dumps(fit(taught, score))}" for score in (ranking.ANSWERS, ranking.TRUSTED))
    Path(ranking.__file__).with_name("prior.json").write_text(f"[\n{lines}\n]\n")


if __name__ == "__main__":
    main()
