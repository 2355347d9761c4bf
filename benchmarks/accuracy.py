"""Imports each FAQ set with default settings, and scores it through the WebSocket.

Usage: python benchmarks/accuracy.py DATA [--split valid] [--model jcmm] [SET...]
"""

import argparse
import asyncio
import tempfile
from pathlib import Path

import msgspec
from data_sets import questions
from server import ask_over_websocket, dayi, serving

from dayi_cli.evaluation import score
from dayi_gateway.messages import Reply

RATES = ["accuracy", "answered_rightly", "answered_wrongly", "out_of_scope_refused", "overall"]


def measure(faq, asked, model):
    with tempfile.TemporaryDirectory() as home:
        seconds = dayi(home, "import", faq, DAYI_MODEL=model)
        with serving(home, DAYI_MODEL=model) as (_, url):
            frames, _ = asyncio.run(ask_over_websocket(url, [text for text, _ in asked], callers=8))
    replies = msgspec.convert(frames, list[Reply])
    scores = score(asked, replies)
    sure = [
        reply.candidates[0].id == id for (_, id), reply in zip(asked, replies, strict=True) if reply.confidence >= 0.9
    ]
    rates = [*(getattr(scores, name) for name in RATES), sum(sure) / len(sure) if sure else None]
    return [*("" if rate is None else f"{rate * 100:.1f}" for rate in rates), f"{seconds:.0f}"]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default="blend")
    options = parser.parse_intermixed_args()
    print("set", *RATES, "right_from_0.9", "import_seconds", sep=" | ")
    for folder in sorted((options.data / "faq").iterdir()):
        labelled = folder / f"{options.split}.csv"
        if labelled.exists() and folder.name in (options.sets or [folder.name]):
            for faq in sorted(folder.glob("faq*.csv")):
                name = folder.name + faq.stem.removeprefix("faq")
                print(name, *measure(faq, questions(labelled), options.model), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
