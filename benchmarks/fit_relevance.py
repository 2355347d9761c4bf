"""Fits the curves that say whether a thread answers a question, and writes them into the package.

community_questions.csv was written and labelled by a model. A thread's title, asked of the archive without that thread,
serves as one more question that has no answer, though a few have. Usage: python benchmarks/fit_relevance.py DATA
"""

import json
import sys
from itertools import product
from pathlib import Path

import numpy as np
from data_sets import objects, rows

from dayi_models.encoder import catalog
from dayi_models.faq.fitting import fit_curve
from dayi_models.similarity import relevance
from dayi_models.similarity.judge import Judge, Pair
from dayi_models.text.contrasts import Wording, contrast
from dayi_services.knowledge.files.formats import read_file
from dayi_services.knowledge.files.source import Source
from dayi_services.spaces import space_of

CURVES = [(catalog.ENGLISH, "beer"), *product([catalog.MULTILINGUAL, ""], ["beer", "zh"])]
TITLES, TITLE_WEIGHT = 300, 0.2


def titles(data):
    beer = {one.record.id: one.record.question for one in read_file(Source.of_path(data / "beer/Posts.xml"), [])}
    chinese = (thread for name in ("zh_zhihu", "zh_egret") for thread in objects(data / name / "threads.jsonl"))
    return {"beer": beer, "zh": {thread["id"]: thread["question"] for thread in chinese}}


def examples(space, name, threads):
    """Each is the signs of a question and a thread, whether the thread answers, and a weight."""
    ids, stored = list(threads), list(map(Wording, threads.values()))
    vectors = space.vectors([text.folded for text in stored])
    judge = Judge(space, usual_cosine=float(np.square(vectors.mean(0)).sum()))
    for row in rows(Path(__file__).with_name("community_questions.csv")):
        if row["archive"] == name:
            cosines = vectors @ space.vector((asked := Wording(row["question"])).folded)
            place = ids.index(row["thread"]) if row["thread"] else cosines.argmax()
            yield judge, Pair(asked, stored[place], float(cosines[place])), bool(row["thread"]), 1
    for own in np.random.default_rng(0).permutation(len(ids))[:TITLES]:
        cosines = vectors @ vectors[own]
        cosines[own] = -1
        yield judge, Pair(stored[own], stored[cosines.argmax()], float(cosines.max())), False, TITLE_WEIGHT


def main():
    archives, curves = titles(Path(sys.argv[1], "threads")), {}
    for encoder, archive in CURVES:
        found = list(examples(space_of(encoder), archive, archives[archive]))
        curve_name = relevance.curve_name(*found[0][:2])
        signs = np.array([relevance.signs(pair, *judge.scores([pair])) for judge, pair, *_ in found])
        is_open = np.array([not contrast(pair.a, pair.b) for _, pair, *_ in found])
        labels, weights = np.array([example[2:] for example in found]).T
        curve = curves[curve_name] = [
            round(weight, 2) for weight in fit_curve(signs[is_open], labels[is_open], weights[is_open])
        ]
        said = (signs @ curve > 0) & is_open
        groups = {"paraphrases": labels == 1, "unanswerable": (labels == 0) & (weights == 1), "titles": weights < 1}
        print(f"{curve_name} answers", ", ".join(f"{said[rows].mean():.0%} of {name}" for name, rows in groups.items()))
    lines = ",\n".join(f'  "{family}": {json.dumps(curve)}' for family, curve in curves.items())
    Path(relevance.__file__).with_name("relevance.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
