"""Imports each FAQ set with default settings, and scores it through the WebSocket.

Usage: python benchmarks/accuracy.py DATA [--split valid] [--model jcmm] [--homes FOLDER] [SET...]
"""

import argparse
import asyncio
from collections import Counter
from pathlib import Path
from statistics import fmean

import msgspec
from data_sets import questions
from server import add_homes_option, ask_over_websocket, dayi, home_in, serving

from dayi_cli.scoring import Labelled, Outcome, score
from dayi_gateway.messages import Reply

RATES = ["accuracy", "answered_rightly", "answered_wrongly", "out_of_scope_refused", "overall"]


def macro_f1(asked, replies):
    """The mean over entries of the best candidate's F1, on the questions that have an entry."""
    pairs = [
        (id, reply.candidates[0].id if reply.candidates else "")
        for (_, id), reply in zip(asked, replies, strict=True)
        if id
    ]
    expected, found = Counter(id for id, _ in pairs), Counter(best for _, best in pairs if best)
    right = Counter(id for id, best in pairs if id == best)
    return fmean(2 * right[id] / (expected[id] + found[id]) for id in expected | found)


def measure(home, faq, asked, model):
    seconds = dayi(home, "import", faq, DAYI_MODEL=model)
    with serving(home, "--quick", DAYI_MODEL=model) as (_, url):
        frames, _ = asyncio.run(ask_over_websocket(url, [text for text, _ in asked], callers=8))
    replies = msgspec.convert(frames, list[Reply])
    scores = score(
        [Outcome(Labelled(text, [id] * bool(id)), reply) for (text, id), reply in zip(asked, replies, strict=True)]
    )
    sure = [
        reply.candidates[0].id == id for (_, id), reply in zip(asked, replies, strict=True) if reply.confidence >= 0.9
    ]
    rates = [
        *(getattr(scores, name) for name in RATES),
        macro_f1(asked, replies),
        sum(sure) / len(sure) if sure else None,
    ]
    return [*("" if rate is None else f"{rate * 100:.1f}" for rate in rates), len(sure), f"{seconds:.0f}"]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default="blend")
    add_homes_option(parser)
    options = parser.parse_intermixed_args()
    print("set", *RATES, "macro_f1", "right_from_0.9", "replies_from_0.9", "import_seconds", sep=" | ")
    for folder in sorted((options.data / "faq").iterdir()):
        labelled = folder / f"{options.split}.csv"
        if labelled.exists() and folder.name in (options.sets or [folder.name]):
            for faq in sorted(folder.glob("faq*.csv")):
                name = folder.name + faq.stem.removeprefix("faq")
                with home_in(options.homes, name) as home:
                    print(name, *measure(home, faq, questions(labelled), options.model), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
