"""The similarity service's accuracy and speed, through the installed product.

Usage: python benchmarks/similarity.py DATA pairs SET | recall | indexing | million  [--split valid]
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

import faiss
import numpy as np
from data_sets import pairs, write_objects
from more_itertools import chunked
from peer import NearestQuestion
from server import KEY, Client, dayi, peak_megabytes, serving

from dayi_models.encoder import catalog
from dayi_models.encoder.encoder import NETWORK_FILE, TOKENIZER_FILE


def top_ten(client, duplicates):
    """How often b is in the top ten for a, in percent; and each search's milliseconds."""
    found, times = [], []
    for a, b in duplicates:
        start = time.perf_counter()
        similar = client.call("similar", question=a, top=10)["questions"]
        times.append(1000 * (time.perf_counter() - start))
        found.append(b in [one["question"] for one in similar])
    return 100 * np.mean(found), times


def archive(data, tested, size):
    """The b questions, then the other real ones, and then generated ones: two halves of real questions, joined."""
    asked = {a for a, _, _ in tested}
    others = [
        text for name in ("train", "valid") for row in pairs(data / f"pairs/quora/{name}.csv") for text in row[:2]
    ]
    others += [json.loads(line)["question"] for line in (data / "threads/travel/threads.jsonl").open(encoding="utf-8")]
    questions = dict.fromkeys([*(b for _, b, _ in tested), *(text for text in others if text not in asked)])
    words, choose = [text.split() for text in questions], random.Random(0).choice
    print(f"{min(size, len(questions)):,} real questions, and {max(0, size - len(questions)):,} generated ones")
    while len(questions) < size:
        first, second = choose(words), choose(words)
        questions[" ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :])] = None
    return list(questions)[:size]


def peer(questions, duplicates):
    """The int8 encoder into an exact FAISS index, in the quickest batches: its seconds, and its recall."""
    folder = catalog.cache_folder(catalog.ENGLISH)
    encoder = NearestQuestion(folder / NETWORK_FILE, folder / TOKENIZER_FILE, threads=1, workers=2, bucket=8)
    start = time.perf_counter()
    vectors = encoder.encode(questions)
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    seconds = time.perf_counter() - start
    _, nearest = index.search(encoder.encode([a for a, _ in duplicates]), 10)
    return seconds, 100 * np.mean(
        [b in [questions[n] for n in row] for (_, b), row in zip(duplicates, nearest, strict=True)]
    )


def compare(home, folder, split):
    print(f"dayi import: {dayi(home, 'import', folder / 'train.csv'):.0f} s")
    tested = pairs(folder / f"{split}.csv")
    with serving(home, DAYI_ADMIN_KEY=KEY) as (_, url):
        client, start = Client(url), time.perf_counter()
        batches = (
            client.call("compare", pairs=[{"a": a, "b": b} for a, b, _ in rows]) for rows in chunked(tested, 256)
        )
        said = np.array([result["duplicate"] for batch in batches for result in batch["results"]])
        rate = len(tested) / (time.perf_counter() - start)
    right = np.array([label for *_, label in tested])
    f1 = 2 * np.sum(said & right) / (said.sum() + right.sum())
    print(f"Accuracy {np.mean(said == right):.2%}, F1 {f1:.2%}, {rate:.0f} pairs a second")


def search(home, questions, duplicates, with_peer):
    file = write_objects(
        home.with_name("threads.jsonl"), ({"id": str(id), "question": text} for id, text in enumerate(questions))
    )
    seconds = dayi(home, "import", file)
    print(f"dayi import: {seconds:.0f} s; again: {dayi(home, 'import', file):.1f} s", flush=True)
    start = time.perf_counter()
    with serving(home, DAYI_ADMIN_KEY=KEY) as (process, url):
        print(f"dayi serve: {time.perf_counter() - start:.1f} s")
        recall, times = top_ten(client := Client(url), duplicates)
        print(f"Recall {recall:.2f}; median {np.median(times):.1f} ms, p99 {np.percentile(times, 99):.1f} ms")
        start = time.perf_counter()
        client.call("threads/new", "PUT", question="Do kettles dream?")
        assert client.call("similar", question="Do kettles dream?")["questions"][0]["id"] == "new"
        print(f"A new thread is found after {1000 * (time.perf_counter() - start):.0f} ms")
        print(f"Peak memory: {peak_megabytes(process)} MB", flush=True)
    if with_peer:
        peer_seconds, peer_recall = peer(questions, duplicates)
        print(
            f"The encoder: {peer_seconds:.0f} s ({peer_seconds / seconds:.2f} times as long), recall {peer_recall:.2f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("task", choices=["pairs", "recall", "indexing", "million"])
    parser.add_argument("set", nargs="?", default="quora")
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    folder = options.data / "pairs" / options.set
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        if options.task == "pairs":
            return compare(home, folder, options.split)
        tested = pairs(folder / f"{options.split}.csv")
        sizes = {"recall": len({b for _, b, _ in tested}), "indexing": 200_000, "million": 1_000_000}
        questions = archive(options.data, tested, sizes[options.task])
        return search(home, questions, [(a, b) for a, b, same in tested if same], with_peer=options.task != "million")


if __name__ == "__main__":
    main()
