"""Learns from an owner's labelled pairs what counts as a duplicate."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from dayi_models.arrays import Floats, Ints
from dayi_models.faq.fitting import fit_choice
from dayi_models.progress import Progress
from dayi_models.rcnn.labels import Labelled
from dayi_models.similarity.judge import LABELS_FILE, PRIORS, Judge, Pair, label_key
from dayi_models.similarity.space import Space
from dayi_models.text.contrasts import Wording
from dayi_models.text.normalize import fold

_LEAST_OF_EACH = 5  # With one label alone, every threshold on one side fits.
_LEAST_FOR_TWINS = 400  # of each label
_CALIBRATED = 3_000
_DISTILLED = 40_000


def learn(pairs: Sequence[tuple[str, str, bool]], space: Space, folder: Path, report: Progress) -> list[float]:
    """Saves the labels and the twins, and returns the judge's curve, which is empty when the prior stands."""
    rows = sorted({(fold(a), fold(b), label): (a, b) for a, b, label in pairs}.items())
    keys = np.unique([label_key(*row) for row, _ in rows])
    disputed = np.isin(keys ^ 1, keys)
    np.save(folder / LABELS_FILE, keys[~disputed])

    random = np.random.default_rng(0)
    rows = [row for row in rows if not space.name or (space.reads(row[0][0]) and space.reads(row[0][1]))]
    typed = {folded: raw for row, pair in rows for folded, raw in zip(row[:2], pair, strict=True)}
    folded = sorted(typed)
    folded = [folded[place] for place in random.permutation(len(folded))]
    numbers = {text: number for number, text in enumerate(folded)}
    labelled = Labelled(
        np.array([(numbers[a], numbers[b]) for (a, b, _), _ in rows]), np.array([row[2] for row, _ in rows], np.bool_)
    )
    if _fewest(labelled) < _LEAST_OF_EACH:
        return []
    prior, held = PRIORS[space.family], labelled[random.random(len(rows)) < _CALIBRATED / len(rows)]
    if space.name and _fewest(labelled) >= _LEAST_FOR_TWINS:
        taught, unseen = labelled.split(min(0.15, _CALIBRATED / len(rows)), random)
        if min(_fewest(taught), _fewest(unseen)) >= _LEAST_OF_EACH:
            _teach_twins(folded, taught, space, folder, report)
            prior, held = [*np.multiply(prior, 0.3), 0.7, 0], unseen

    vectors = space.vectors([folded[number] for number in held.pairs.ravel()], partial(report, "Setting the threshold"))
    wordings = [[Wording(typed[folded[number]]) for number in pair] for pair in held.pairs]
    cosines = np.vecdot(vectors[::2], vectors[1::2])
    signs = Judge(space, folder).signs([Pair(a, b, cosine) for (a, b), cosine in zip(wordings, cosines, strict=True)])
    return _fit(signs, held.labels.astype(np.int64), prior)


def _fewest(labelled: Labelled) -> int:
    return int(min(labelled.labels.sum(), (~labelled.labels).sum()))


def _teach_twins(folded: Sequence[str], taught: Labelled, space: Space, folder: Path, report: Progress) -> None:
    from dayi_models.rcnn import training

    vectors = space.vectors(folded[:_DISTILLED], partial(report, "Encoding the pairs"))
    texts = [space.pieces.of(text) for text in folded]
    student = training.distil(space.pieces, texts[:_DISTILLED], vectors, 2, report)
    training.teach(student, space.pieces, texts, vectors, taught, folder, report)


def _fit(signs: Sequence[Floats], labels: Ints, prior: Sequence[float]) -> list[float]:
    """Logistic regression that stays near the prior. The constant, which is the threshold, moves most freely."""
    pull = np.full(len(prior), 2.0)
    pull[len(PRIORS["words"]) - 1] = 0.1
    options = [np.stack([np.zeros_like(row), row]) for row in signs]
    offsets = [np.zeros(2, np.float32)] * len(signs)
    return [float(weight) for weight in fit_choice(options, offsets, list(labels), np.array(prior, np.float32), pull)]
