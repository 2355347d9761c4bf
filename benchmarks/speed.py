"""Dayi through its WebSocket against its peers in process, side by side.

Usage: python benchmarks/speed.py DATA/faq/banking77 [--split valid] [--homes FOLDER] [--plot FILE]
"""

import os

# BLAS threads spin between searches and fight ONNX Runtime's for the cores, which slows the peer.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import logging
import statistics
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import uvloop
from data_sets import questions
from fasttext_peer import FastText
from haystack_peer import HaystackSearch
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from peer import NearestQuestion
from plot import draw
from server import add_homes_option, ask_over_websocket, dayi, home_in, serving

from dayi_models.encoder import catalog, convert
from dayi_models.encoder.encoder import NETWORK_FILE, TOKENIZER_FILE
from dayi_models.encoder.network import SentenceVectors
from dayi_models.pretrained import fetch

ROUNDS = 5
HAYSTACK = "Haystack, FAISS"
CORES = os.process_cpu_count()


def peer_networks(scratch):
    """Dayi's own file, and one with attention and layer norms fused."""
    folder = convert.prepare(catalog.ENGLISH, lambda *_: None)
    SentenceVectors(fetch(catalog.ENGLISH, "encoder", lambda *_: None)).export(scratch / "fp32.onnx")
    logging.disable(logging.WARNING)
    fused = optimize_model(str(scratch / "fp32.onnx"), "bert", num_heads=12, hidden_size=384, opt_level=0)
    fused.save_model_to_file(str(scratch / "fused.onnx"))
    quantize_dynamic(
        scratch / "fused.onnx",
        scratch / "fused-int8.onnx",
        op_types_to_quantize=["MatMul", "Attention"],
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
    return [folder / NETWORK_FILE, scratch / "fused-int8.onnx"], folder / TOKENIZER_FILE


def fastest_peer(networks, tokenizer, stored, sample, callers):
    layouts = [(1, 1, 1), (CORES, 1, 1)]
    if callers > 1:
        layouts = [(threads, CORES // threads, bucket) for threads in (1, CORES) for bucket in (1, 2, 4, 8, 32)]
    makers = [partial(NearestQuestion, network, tokenizer, *layout) for network in networks for layout in layouts]
    return min(makers, key=lambda make: min(make().answer_all(stored, sample, callers)[1] for _ in range(2)))


def ask_dayi(home, texts, callers):
    with serving(home, "--quick") as (_, url):  # a new server, which has seen none of the questions
        replies, seconds = uvloop.run(ask_over_websocket(url, texts, callers))
    return [reply["candidates"][0]["id"] for reply in replies], seconds


def race(systems, texts, ids, callers):
    """They take turns, so that a slow spell of the machine falls on all. Prints a row, and gives a point, for each."""
    rates, right = defaultdict(list), defaultdict(list)
    for turn in range(ROUNDS):
        for name, answer_all in systems.items():
            share = slice(turn, None, ROUNDS) if name == HAYSTACK else slice(None)  # It is slow.
            found, seconds = answer_all(texts[share], callers)
            rates[name].append(len(found) / seconds)
            right[name] += list(np.equal(found, ids[share]))
    points = {name: (statistics.median(rates[name]), np.mean(right[name])) for name in systems}
    for name, (rate, accuracy) in points.items():
        ratios = np.divide(rates["Dayi"], rates[name])
        lead = f"{np.median(ratios):.2f} ({ratios.min():.2f} to {ratios.max():.2f})"
        print(callers, name, f"{accuracy:.2%}", f"{rate:,.0f}", lead, sep=" | ", flush=True)
    return points


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--plot", type=Path)
    add_homes_option(parser)
    options = parser.parse_args()
    faq, name = options.folder / "faq.csv", options.folder.name
    phrasings, owners = zip(*questions(faq), strict=True)
    texts, ids = zip(*questions(options.folder / f"{options.split}.csv"), strict=True)

    def by_owner(answer_all):
        def answer(texts, callers):
            rows, seconds = answer_all(texts, callers)
            return [owners[row] for row in rows], seconds

        return answer

    with (
        tempfile.TemporaryDirectory() as scratch,
        home_in(options.homes, name) as home,
        home_in(options.homes, f"{name}-quick") as quick,
    ):
        dayi(home, "import", faq)
        dayi(quick, "import", faq, "--quick")
        networks, tokenizer = peer_networks(Path(scratch))
        stored = NearestQuestion(networks[0], tokenizer, 1, CORES, 8).encode(phrasings)
        haystack, fast_text = HaystackSearch(phrasings), FastText(phrasings, owners, Path(scratch))
        print("callers | system | accuracy | questions a second | Dayi's lead (lowest to highest)")
        for callers in (1, 32):
            make_peer = fastest_peer(networks, tokenizer, stored, texts[::20], callers)
            systems = {
                "Dayi": partial(ask_dayi, home),
                "int8 ONNX loop": by_owner(partial(make_peer().answer_all, stored)),
                "Dayi --quick": partial(ask_dayi, quick),
                HAYSTACK: by_owner(haystack.answer_all),
                "fastText": fast_text.answer_all,
            }
            points = race(systems, texts, ids, callers)
            print(f"The loop ran {make_peer.args[0].name}, with threads, workers and bucket of {make_peer.args[2:]}.")
            if options.plot and callers == 1:
                draw(points, name, options.plot)


if __name__ == "__main__":
    main()
