"""Says how likely two questions are to ask the same."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from dayi_models.arrays import Floats
from dayi_models.faq.calibration import sigmoid
from dayi_models.rcnn.inference import TWINS_FILE, TaughtTwins
from dayi_models.similarity.space import Space
from dayi_models.text.analysis import STEM
from dayi_models.text.contrasts import Wording, contrast
from dayi_models.text.normalize import exact_key

DUPLICATE = 0.5
LABELS_FILE = "labels.npy"
# Weights for `signs`, by family of encoder. benchmarks/fit_similarity.py writes them.
PRIORS = msgspec.json.decode(Path(__file__).with_name("priors.json").read_bytes(), type=dict[str, list[float]])

CONTRASTED = 0.3  # what is left of a score, which is then always under a half
_FEW_WORDS = 3  # Where no more differ, or one more of Chinese characters, a contrast overrules the twins.
_MOST_TAUGHT = 8.0  # Log-odds above the prior's. Twins know nothing of subjects that their pairs lacked.
_SUBJECT = 0.5
_WORTH_CONTRASTING = 0.3
_ASKING = re.compile(r"\b(?:why|when|where|who|how (?:much|many|long))\b|为什么|为何|什么时候|哪里|在哪|谁|多少|多久")


class Pair(NamedTuple):
    a: Wording
    b: Wording
    cosine: float  # of their vectors


class Judge:
    def __init__(
        self, space: Space, folder: Path | None = None, curve: Sequence[float] = (), usual_cosine: float = 0
    ) -> None:
        """`folder` and `curve` were learnt from labelled pairs. `usual_cosine` is of any two stored questions."""
        self.space, self._curve, self.is_taught = space, curve, bool(curve)
        # Where every question is about beer, to share that says little. A learnt curve knows this already.
        self._subject = 0 if curve else _SUBJECT * max(0, space.rescaled(usual_cosine))
        self._twins = TaughtTwins(folder, space.pieces) if folder and (folder / TWINS_FILE).exists() else None
        has_labels = folder and (folder / LABELS_FILE).exists()
        self._labels = np.load(folder / LABELS_FILE) if folder and has_labels else np.zeros(0, np.int64)

    def pair(self, a: Wording, b: Wording) -> Pair:
        return Pair(a, b, float(self.space.vector(a.folded) @ self.space.vector(b.folded)))

    def scores(self, pairs: Sequence[Pair]) -> list[float]:
        return [self._score(*known) for known in zip(pairs, self.signs(pairs), strict=True)]

    def signs(self, pairs: Sequence[Pair]) -> list[Floats]:
        """The first is whether the two are in contrast, and the twins' come last."""
        signs = [self._plain_signs(pair) for pair in pairs]
        if self._twins:
            taught = self._twins.signs([(a.folded, b.folded) for a, b, _ in pairs])
            signs = [[*plain, log_odds, 5 * cosine] for plain, (log_odds, cosine) in zip(signs, taught, strict=True)]
        return [np.array(row, np.float32) for row in signs]

    def family(self, pair: Pair) -> str:
        return self.space.family if self.space.reads(pair.a.folded) and self.space.reads(pair.b.folded) else "words"

    def _closeness(self, pair: Pair) -> float:
        """The cosine, on a scale where unrelated questions are near 0."""
        if self.family(pair) == "words":
            return max(0.0, pair.cosine)
        return max(0.0, (self.space.rescaled(pair.cosine) - self._subject) / (1 - self._subject))

    def _unlikeness(self, pair: Pair) -> float:
        """Of the words that each has in place of the other's. A swap keeps the cosine high, whatever it means."""
        own = _own_words(pair.a, pair.b), _own_words(pair.b, pair.a)
        if not all(own) or self.family(pair) == "words":
            return float(all(own))
        pieces = self.space.pieces
        a, b = (pieces.embed(pieces.of_words(words)).sum(0) for words in own)
        return 1 - float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6))

    def _score(self, pair: Pair, signs: Floats) -> float:
        if (label := self._label(pair)) is not None:
            return float(label)
        if pair.a.folded == pair.b.folded or (exact_key(pair.a.folded) == exact_key(pair.b.folded) and not signs[0]):
            return 1.0
        prior = PRIORS[family := self.family(pair)]
        log_odds, in_contrast = float(signs[: len(prior)] @ prior), bool(signs[0])
        if self._curve and family == self.space.family:
            log_odds = min(float(signs @ self._curve), log_odds + _MOST_TAUGHT)
            in_contrast &= not self._twins or len(pair.a.content ^ pair.b.content) <= _FEW_WORDS + pair.a.is_chinese
        return sigmoid(log_odds) * (CONTRASTED if in_contrast else 1)

    def _label(self, pair: Pair) -> bool | None:
        if not len(self._labels):
            return None
        key = label_key(pair.a.folded, pair.b.folded, False)
        stored = int(self._labels.take(self._labels.searchsorted(key), mode="clip"))
        return bool(stored & 1) if stored >> 1 == key >> 1 else None

    def _plain_signs(self, pair: Pair) -> list[float]:
        a, b, _ = pair
        closeness, unlike, shared = self._closeness(pair), self._unlikeness(pair), overlap(a, b)
        only_a, only_b = len(_own_words(a, b)), len(_own_words(b, a))
        return [
            closeness > _WORTH_CONTRASTING and bool(contrast(a, b)),
            *(5 * closeness, 5 * closeness**4, shared),
            *(bool(only_a and only_b), unlike, unlike * shared),
            min(abs(only_a - only_b), 6) / 3,
            set(_ASKING.findall(a.folded)) != set(_ASKING.findall(b.folded)),
            1,
        ]


def overlap(a: Wording, b: Wording) -> float:
    return len(a.content & b.content) / (len(a.content | b.content) or 1)


def label_key(a: str, b: str, duplicate: bool) -> int:
    """A hash of two folded questions in either order, whose last bit is the label."""
    digest = hashlib.blake2b("\n".join(sorted(map(exact_key, (a, b)))).encode(), digest_size=7).digest()
    return int.from_bytes(digest) << 1 | duplicate


def _own_words(text: Wording, other: Wording) -> list[str]:
    stems = text.content - other.content
    return [word for word in text.words if word[:STEM] in stems]
