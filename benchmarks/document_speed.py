"""A chat answer from 1,000 pages: Dayi through its WebSocket against Haystack in process, side by side.

Usage: python benchmarks/document_speed.py DATA/reading [--questions 150]
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import fmean

import uvloop
from data_sets import thousand_pages
from haystack_peer import HaystackReading
from reading import quote_of
from server import ask_over_websocket, dayi, serving

from dayi_models.reading.examples import load
from dayi_models.reading.scoring import f1

ROUNDS = 5
LAYOUTS = [("BM25", 1), ("BM25", 2), ("FAISS", 2), ("BM25 and FAISS", 1), ("BM25 and FAISS", 2)]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--questions", type=int, default=150)
    options = parser.parse_args()
    paragraphs, words = thousand_pages(options.data)
    asked = [example for example in load([options.data / "squad"], "test") if example.spans]
    asked = asked[:: len(asked) // options.questions][: options.questions]

    with tempfile.TemporaryDirectory() as scratch:
        manual, home = Path(scratch, "manual.md"), Path(scratch, "home")
        manual.write_text("\n\n".join(paragraphs), "utf-8")
        seconds, start = dayi(home, "import", manual), time.perf_counter()
        peer = HaystackReading(paragraphs)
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
