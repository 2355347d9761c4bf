"""Fits the summarizer's default weights on sosum's train file and the valid files, and writes them into the package.

Usage: python benchmarks/fit_summaries.py DATA
"""

import json
import random
import sys
from functools import cache
from pathlib import Path

import numpy as np
from data_sets import objects
from rouge import rouge

from dayi_models.encoder import catalog
from dayi_models.summary import choosing, sentences, signs, summarizer
from dayi_models.summary.choosing import Limits
from dayi_models.summary.summarizer import Preset
from dayi_models.text.analysis import Text
from dayi_services.spaces import space_of

# No set here has votes or authors, and `novelty` seldom varies, so those are chosen. So is `unfinished`, for reading.
# `relevance` sets the scale.
CHOSEN = ("rank", "novelty", "unfinished", "relevance")
FITTED = [name for name in signs.WORDING + signs.MEANING if name not in CHOSEN]
START = summarizer.PRESETS["default"]  # ROUGE is rugged in the weights, so the search goes on from the best so far.
SHARES = {"sosum": 0.7, "mediqa": 0.15, "zh_dureader": 0.15}
PULL = 0.2  # points of ROUGE for a weight of 1


def sosum(data):
    """Its labels are for each answer, so a reference is five labelled sentences, drawn at random."""
    draw = random.Random(0)
    for thread in objects(data / "sosum/train.jsonl"):
        marked = [
            one["sentences"][n]
            for one in thread["answers"]
            for n in one["summary_sentences"]
            if n < len(one["sentences"])
        ]
        marked = [text for text in marked if len(text.split()) > 5]
        if len(thread["answers"]) >= 4 and len(marked) >= 6:
            yield thread | {"references": [" ".join(draw.sample(marked, 5)) for _ in range(5)]}


def prepared(thread, encoder, limits):
    space, answers = space_of(encoder), enumerate(thread["answers"])
    cut = (
        sentences.given(n, one["sentences"]) if "sentences" in one else sentences.split(n, one["text"])
        for n, one in answers
    )
    usable, ranks = summarizer.usable_of([sentence for own in cut for sentence in own]), [1] * len(thread["answers"])
    if not usable:
        return lambda preset: 0
    scored = summarizer.score(Text(thread["question"]), usable, ranks, space, Preset({"early": 1}, 1, 2_000), 5)
    losers = choosing.overruled(scored.sentences, ranks)
    score = cache(lambda text: sum(rouge(text, thread["references"])))
    return lambda preset: score(choosing.joined(summarizer.pick(scored, losers, ranks, preset, limits)))


def main():
    data, five = Path(sys.argv[1], "summaries"), Limits(5, 10_000)
    sets = {
        "sosum": [prepared(thread, catalog.ENGLISH, five) for thread in sosum(data)],
        "mediqa": [prepared(thread, catalog.ENGLISH, five) for thread in objects(data / "mediqa/valid.jsonl")],
        "zh_dureader": [
            prepared(thread, catalog.MULTILINGUAL, Limits(100, 100))
            for thread in objects(data / "zh_dureader/valid.jsonl")
        ],
    }

    def preset_of(values):
        return Preset({name: round(values[name], 2) for name in START.weights}, round(values["balance"], 2))

    def worth(values):
        means = {name: np.mean([score(preset_of(values)) for score in threads]) for name, threads in sets.items()}
        return sum(SHARES[name] * mean for name, mean in means.items()) - PULL * sum(
            values[name] ** 2 for name in FITTED
        )

    values = {**START.weights, "balance": START.balance}
    best = worth(values)
    for step in (0.2, 0.1):
        for name in (*FITTED, "balance"):
            for change in (step / 4, -step / 4) if name == "balance" else (step, -step):
                while (trial := values | {name: values[name] + change})["balance"] <= 1 and (
                    new := worth(trial)
                ) > best:
                    values, best = trial, new
        print(f"ROUGE-1 + ROUGE-2: {best:.2f}", preset_of(values), flush=True)
    fitted = preset_of(values)
    text = json.dumps({"weights": fitted.weights, "balance": fitted.balance}, indent=2)
    Path(summarizer.__file__).with_name("default.json").write_text(f"{text}\n")


if __name__ == "__main__":
    main()
