"""A chat answer from 1,000 pages: Dayi through its WebSocket against Haystack in process, side by side.

Usage: python benchmarks/document_speed.py DATA/reading [--questions 200]
It needs the `bench` extra.
"""

import os

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"

import argparse
import tempfile
import time
from pathlib import Path
from statistics import fmean

import uvloop
from data_sets import thousand_pages
from haystack import Document
from haystack.components.joiners import DocumentJoiner
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever, InMemoryEmbeddingRetriever
from haystack.document_stores.in_memory import InMemoryDocumentStore
from haystack_integrations.components.embedders.sentence_transformers import (
    SentenceTransformersDocumentEmbedder,
    SentenceTransformersTextEmbedder,
)
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader
from reading import quote_of
from server import ask_over_websocket, dayi, serving

from dayi_models.encoder.catalog import ENGLISH
from dayi_models.reading.examples import load
from dayi_models.reading.recipe import RECIPES
from dayi_models.reading.scoring import f1

ROUNDS = 5
LAYOUTS = [("BM25", 1), ("BM25", 2), ("BM25", 3), ("hybrid", 2)]


class Haystack:
    """With the model that Dayi's reader is built on, which is twice as fast as Haystack's default. It never refuses."""

    def __init__(self, paragraphs):
        self._store = InMemoryDocumentStore()
        self._reader = TransformersExtractiveReader(model=RECIPES["en"].base, top_k=1, no_answer=False, token=None)
        self._embedder = SentenceTransformersTextEmbedder(model=ENGLISH, progress_bar=False, token=None)
        indexer = SentenceTransformersDocumentEmbedder(model=ENGLISH, progress_bar=False, token=None)
        for component in (self._reader, self._embedder, indexer):
            component.warm_up()
        self._store.write_documents(indexer.run(documents=[Document(content=text) for text in paragraphs])["documents"])

    def answer(self, question, retrieval, passages):
        found = InMemoryBM25Retriever(self._store).run(query=question)["documents"]
        if retrieval == "hybrid":
            near = InMemoryEmbeddingRetriever(self._store).run(self._embedder.run(question)["embedding"])["documents"]
            found = DocumentJoiner("distribution_based_rank_fusion").run([found, near])["documents"]
        answers = self._reader.run(question, found[:passages])["answers"]
        return answers[0].data if answers else ""


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, default=200)
    options = parser.parse_args()
    paragraphs, words = thousand_pages(options.data)
    asked = [example for example in load([options.data / "squad"], "test") if example.spans]
    asked = asked[:: len(asked) // options.questions][: options.questions]

    with tempfile.TemporaryDirectory() as scratch:
        manual, home = Path(scratch, "manual.md"), Path(scratch, "home")
        manual.write_text("\n\n".join(paragraphs), "utf-8")
        seconds, start = dayi(home, "import", manual), time.perf_counter()
        peer = Haystack(paragraphs)
        print(f"{words:,} words. Indexing: Dayi {seconds:.0f} s, Haystack {time.perf_counter() - start:.0f} s")
        seconds, scores = dict.fromkeys(["Dayi", *LAYOUTS], 0.0), {name: [] for name in ("Dayi", *LAYOUTS)}
        with serving(home) as (_, url):
            # They take turns, so that a slow spell of the machine falls on all of them.
            for examples in (asked[turn::ROUNDS] for turn in range(ROUNDS)):
                replies, taken = uvloop.run(ask_over_websocket(url, [one.question for one in examples], 1))
                seconds["Dayi"] += taken
                scores["Dayi"] += [
                    f1(quote_of(reply), one.answers) for reply, one in zip(replies, examples, strict=True)
                ]
                for layout in LAYOUTS:
                    start = time.perf_counter()
                    scores[layout] += [f1(peer.answer(one.question, *layout), one.answers) for one in examples]
                    seconds[layout] += time.perf_counter() - start
    print("system (retrieval, passages read) | F1 | ms a question | times Dayi's")
    for name, taken in seconds.items():
        figures = f"{100 * fmean(scores[name]):.1f} | {1000 * taken / len(asked):.0f} | {taken / seconds['Dayi']:.2f}"
        print(f"{name} | {figures}")


if __name__ == "__main__":
    main()
