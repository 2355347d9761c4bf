"""Fits the curves with which a bot that has no labelled pairs judges duplicates, and writes them into the package.

Usage: python benchmarks/fit_similarity.py DATA
"""

import json
import sys
from pathlib import Path

import numpy as np
from data_sets import pairs

from dayi_models.encoder import catalog
from dayi_models.faq.fitting import fit_curve
from dayi_models.similarity import judge
from dayi_models.text.contrasts import Wording
from dayi_services.spaces import space_of

MIXED = {"zh_lcqmc/valid.csv": 4_000, "zh_afqmc/train.csv": 1_000, "quora/train.csv": 3_000}
MISTAKEN_YES = 1.5  # It costs more than a mistaken no, and most neighbours in an archive are not duplicates.
FAMILIES = {catalog.ENGLISH: {"quora/train.csv": 8_000}, catalog.MULTILINGUAL: MIXED, "": MIXED}


def fit(encoder, rows):
    space = space_of(encoder)
    # The sets hold only related pairs, and a search also meets unrelated ones.
    rows += [(one[0], other[1], False) for one, other in zip(rows[::5], rows[1::5], strict=True)]
    texts = [Wording(text) for a, b, _ in rows for text in (a, b)]
    vectors = space.vectors([text.folded for text in texts])
    cosines, labels = np.vecdot(vectors[::2], vectors[1::2]), np.array([label for *_, label in rows])
    signs = judge.Judge(space).signs(list(map(judge.Pair, texts[::2], texts[1::2], cosines, strict=True)))
    curve = fit_curve(signs, labels, np.where(labels, 1, MISTAKEN_YES))
    print(
        f"{space.family}: {np.mean((np.dot(signs, curve) > 0) == labels):.1%} right on the pairs that it was fitted to"
    )
    return space.family, [round(weight, 2) for weight in curve]


def main():
    data = Path(sys.argv[1], "pairs")
    curves = dict(
        fit(encoder, [row for name, count in files.items() for row in pairs(data / name)[:count]])
        for encoder, files in FAMILIES.items()
    )
    lines = ",\n".join(f'  "{family}": {json.dumps(curve)}' for family, curve in curves.items())
    Path(judge.__file__).with_name("priors.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
