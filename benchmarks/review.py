"""What 500 reviews in the queue's order gain, against 500 random ones.

A review is one question, which the owner makes a phrasing of its true entry. Of a group, it is the typical one alone.

Usage: python benchmarks/review.py DATA/faq/banking77 [--split valid]
"""

import argparse
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import uvloop
from data_sets import questions
from server import KEY, Client, ask_over_websocket, dayi, serving

from dayi_runtime.masking import masked

REVIEWS, SEEDS, CALLERS = 500, 3, 32


def accuracy(url, tested):
    replies, _ = uvloop.run(ask_over_websocket(url, [question for question, _ in tested], CALLERS))
    best = [reply["candidates"][0]["id"] if reply["candidates"] else None for reply in replies]
    return 100 * statistics.mean(found == id for found, (_, id) in zip(best, tested, strict=True))


def reviewed(start, choose, labels, tested):
    home = shutil.copytree(start, Path(tempfile.mkdtemp(dir=start.parent), "home"))
    with serving(home, "--quick", DAYI_ADMIN_KEY=KEY) as (_, url):
        client = Client(url)
        for question in choose(url, client):
            client.call("review", action="phrasing", questions=[question], entry_id=labels[question])
    dayi(home, "import", start.with_name("faq.csv"), "--quick")  # The file is unchanged, so this only trains.
    with serving(home, "--quick") as (_, url):
        return accuracy(url, tested)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    known, tested = (
        set(questions(arguments.folder / "faq_10.csv")),
        questions(arguments.folder / f"{arguments.split}.csv"),
    )
    traffic = [pair for pair in questions(arguments.folder / "faq.csv") if pair not in known]
    random.Random(0).shuffle(traffic)
    labels = {" ".join(masked(question).split()): id for question, id in traffic}  # as the log has them

    def from_queue(url, client):
        uvloop.run(ask_over_websocket(url, [question for question, _ in traffic], CALLERS))
        start = time.perf_counter()
        queue = client.call(f"review?page_size={REVIEWS}", "GET")
        print(f"{len(traffic)} questions made {queue['total']} groups, listed in {time.perf_counter() - start:.1f} s")
        right = [labels[item["question"]] == item["entry"]["id"] for item in queue["items"] if item["entry"]]
        alike = [
            labels[one["question"]] == labels[item["question"]]
            for item in queue["items"]
            for one in item["questions"][1:]
        ]
        print(f"The suggested entry is right for {statistics.mean(right):.0%}")
        print(f"{statistics.mean(alike):.0%} of a group's other questions have its entry")
        return [item["question"] for item in queue["items"]]

    with tempfile.TemporaryDirectory() as scratch:
        start = Path(scratch, "home")
        dayi(start, "import", shutil.copy(arguments.folder / "faq_10.csv", start.with_name("faq.csv")), "--quick")
        before = reviewed(start, lambda *_: [], labels, tested)
        gain = reviewed(start, from_queue, labels, tested) - before
        samples = [random.Random(seed).sample(sorted(labels), REVIEWS) for seed in range(SEEDS)]
        by_chance = [reviewed(start, lambda *_, sample=sample: sample, labels, tested) - before for sample in samples]
    print(f"From {before:.2f}%, the queue gains {gain:.2f}, and random reviews {[round(one, 2) for one in by_chance]}")
    print(f"Ratio {gain / statistics.mean(by_chance):.2f}")


if __name__ == "__main__":
    main()
