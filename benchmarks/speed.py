"""Dayi through its WebSocket against the peer in process, side by side.

Usage: python benchmarks/speed.py DATA/faq/banking77 [--split valid] [--home FOLDER]
"""

import os

# BLAS threads spin between searches and fight ONNX Runtime's for the cores, which slows the peer.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import logging
import statistics
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import uvloop
from data_sets import questions
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from peer import NearestQuestion
from server import ask_over_websocket, dayi, serving

from dayi_models.encoder import catalog, convert
from dayi_models.encoder.encoder import TOKENIZER_FILE
from dayi_models.pretrained import fetch

ROUNDS = 5
CORES = os.cpu_count()


def peer_networks(scratch):
    """Dayi's own file, and one with attention and layer norms fused."""
    folder = convert.prepare(catalog.ENGLISH, lambda *_: None)
    convert.export_fp32(
        fetch(catalog.ENGLISH, "encoder", lambda *_: None), scratch / "fp32.onnx", scratch / "tokens.json"
    )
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
    return [folder / convert.NETWORK_FILE, scratch / "fused-int8.onnx"], folder / TOKENIZER_FILE


def fastest_peer(networks, tokenizer, stored, sample, callers):
    layouts = [(1, 1, 1), (CORES, 1, 1)]
    if callers > 1:
        layouts = [(threads, CORES // threads, bucket) for threads in (1, CORES) for bucket in (1, 2, 4, 8, 32)]
    makers = [partial(NearestQuestion, network, tokenizer, *layout) for network in networks for layout in layouts]
    return min(makers, key=lambda make: min(make().answer_all(stored, sample, callers)[1] for _ in range(2)))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--home", help="A DAYI_HOME to keep, which saves training next time.")
    options = parser.parse_args()
    phrasings, owners = zip(*questions(options.folder / "faq.csv"), strict=True)
    texts, ids = zip(*questions(options.folder / f"{options.split}.csv"), strict=True)

    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch, "home")
        dayi(home, "import", options.folder / "faq.csv")
        networks, tokenizer = peer_networks(Path(scratch))
        stored = NearestQuestion(networks[0], tokenizer, 1, CORES, 8).encode(phrasings)
        print(
            "callers | Dayi q/s | peer q/s | ratio (lowest to highest) | Dayi right | peer right | peer's best layout"
        )
        for callers in (1, 32):
            make_peer = fastest_peer(networks, tokenizer, stored, texts[::10], callers)
            ours, theirs = [], []
            for _ in range(ROUNDS):
                with serving(home) as (_, url):  # a new server, so that it has seen none of the questions
                    replies, seconds = uvloop.run(ask_over_websocket(url, texts, callers))
                ours.append(len(texts) / seconds)
                nearest, seconds = make_peer().answer_all(stored, texts, callers)
                theirs.append(len(texts) / seconds)
            ratios = np.divide(ours, theirs)
            right = [[reply["candidates"][0]["id"] for reply in replies], [owners[row] for row in nearest]]
            print(
                callers,
                *(f"{statistics.median(rates):,.0f}" for rates in (ours, theirs)),
                f"{np.median(ratios):.2f} ({ratios.min():.2f} to {ratios.max():.2f})",
                *(f"{np.mean(np.array(best) == ids):.1%}" for best in right),
                f"{make_peer.args[0].name}; threads, workers, bucket = {make_peer.args[2:]}",
                sep=" | ",
                flush=True,
            )


if __name__ == "__main__":
    main()
