"""A reply from a help centre: Dayi through its WebSocket against Haystack's hybrid pipeline in process, side by side.

Usage: python benchmarks/help_speed.py DATA [--questions 60] [--homes FOLDER] [SET...]
"""

import argparse
import time
from pathlib import Path
from statistics import median

import uvloop
from data_sets import objects
from haystack_peer import HaystackReading
from more_itertools import chunked
from server import add_homes_option, ask_over_websocket, home_in, serving

WORDS = 200  # in each of Haystack's passages, as its DocumentSplitter cuts them by default
READ = 2, 5  # how many it reads


def measure(home, folder, count):
    articles, asked = objects(folder / "articles.jsonl"), objects(folder / "test.jsonl")
    asked = asked[:: len(asked) // count][:count]
    passages = [" ".join([one["title"], *words]) for one in articles for words in chunked(one["text"].split(), WORDS)]
    peer, seconds = HaystackReading(passages), {name: [] for name in ("Dayi", *READ)}
    with serving(home, folder / "articles.jsonl") as (_, url):
        for question in (one["question"] for one in asked):  # They take turns, so that a slow spell falls on both.
            seconds["Dayi"].append(uvloop.run(ask_over_websocket(url, [question], 1))[1])
            for read in READ:
                start = time.perf_counter()
                peer.answer(question, "BM25 and FAISS", read)
                seconds[read].append(time.perf_counter() - start)
            time.sleep(0.05)  # PyTorch's threads spin for a while.
    own = median(seconds.pop("Dayi"))
    return f"{1000 * own:.0f}", *(f"{1000 * median(all):.0f} ({median(all) / own:.1f})" for all in seconds.values())


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=["doc2dial", "techqa", "emanual_tv"])
    parser.add_argument("--questions", type=int, default=60)
    add_homes_option(parser)
    options = parser.parse_intermixed_args()
    print("set | Dayi's median, ms", *(f"Haystack reading {read} (times Dayi's)" for read in READ), sep=" | ")
    for name in options.sets:
        with home_in(options.homes, name) as home:
            print(name, *measure(home, options.data / "help" / name, options.questions), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
