"""Fits the map from the multilingual encoder's vectors to the English one's, and writes it into the package.

It is a ridge regression on English questions from sets that may be trained on.
Usage: python benchmarks/fit_bridge.py DATA
"""

import sys
from pathlib import Path

import numpy as np
from data_sets import objects, rows

from dayi_models.encoder.catalog import ENGLISH, MULTILINGUAL
from dayi_models.encoder.convert import prepare
from dayi_models.retrieval.bridge import BRIDGE_FILE
from dayi_models.text.normalize import fold
from dayi_services.knowledge.files.formats import read_file
from dayi_services.knowledge.files.source import Source
from dayi_services.spaces import space_of

RIDGE = 0.3
EACH = 4_000


def questions(data):
    yield [row["question"] for row in rows(data / "faq/clinc150/faq.csv")]
    yield [row["question"] for row in objects(data / "reading/squad/train.jsonl")]
    yield [row["question"] for row in objects(data / "threads/travel/threads.jsonl")]
    for site in ("beer", "cardano", "matheducators"):
        yield [one.record.question for one in read_file(Source.of_path(data / "threads" / site / "Posts.xml"), [])]
    for site in ("emanual_tv", "mtrag_govt"):
        articles = objects(data / "help" / site / "articles.jsonl")
        yield [line for one in articles for line in (one["title"], *one["text"].splitlines()) if 15 < len(line) < 120]


def main():
    texts = [fold(text) for some in questions(Path(sys.argv[1])) for text in some[:: 1 + len(some) // EACH]]
    for encoder in (MULTILINGUAL, ENGLISH):
        prepare(encoder, lambda *_: None)
    source, target = (space_of(encoder).vectors(texts) for encoder in (MULTILINGUAL, ENGLISH))
    matrix = np.linalg.solve(source.T @ source + RIDGE * np.eye(source.shape[1]), source.T @ target)
    np.save(BRIDGE_FILE, matrix.astype(np.float16))
    mapped = source @ matrix
    print(
        f"{len(texts):,} texts, mean cosine {np.mean(np.vecdot(mapped, target) / np.linalg.norm(mapped, axis=1)):.3f}"
    )


if __name__ == "__main__":
    main()
