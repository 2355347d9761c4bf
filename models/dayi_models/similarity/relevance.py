"""How likely a stored question's answer is to serve a new one.

That asks less than being a duplicate does: "What are citra hops?" is answered under "What is a citra hop, and how does
it differ from other hops?". What counts is that the stored question covers the new one.
"""

import math
from pathlib import Path

import msgspec
import numpy as np

from dayi_models.faq.calibration import sigmoid
from dayi_models.similarity.judge import CONTRASTED, Judge, Pair
from dayi_models.text.contrasts import contrast

# Weights for `signs`, by `curve_name`. benchmarks/fit_relevance.py writes them.
CURVES = msgspec.json.decode(Path(__file__).with_name("relevance.json").read_bytes(), type=dict[str, list[float]])

_UNLIKELY = 0.05


def relevance(judge: Judge, pair: Pair, score: float) -> float:
    """`score` is the judge's. Once an owner's labels have taught it, it is followed alone."""
    if pair.a.is_empty_talk:
        return 0
    if score in (0, 1) or judge.is_taught:
        return score
    chance = sigmoid(float(np.dot(signs(pair, score), CURVES[curve_name(judge, pair)])))
    return max(score, chance * CONTRASTED if chance > _UNLIKELY and contrast(pair.a, pair.b) else chance)


def curve_name(judge: Judge, pair: Pair) -> str:
    family = judge.family(pair)
    return f"{family}, in Chinese" if pair.a.is_chinese and family != "english" else family


def signs(pair: Pair, score: float) -> list[float]:
    asked, stored = pair.a.content, pair.b.content
    # A word or two are covered by many questions, and say little of what is asked.
    covered = len(asked & stored) / (len(asked) + 1)
    return [math.log((score + 1e-4) / (1 - score + 1e-4)), covered, 1]
