"""Gives a second opinion where the matcher cannot choose."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from dayi_models.arrays import Floats
from dayi_models.encoder.encoder import Encoder
from dayi_models.faq.calibration import softmax
from dayi_models.faq.evidence import richness
from dayi_models.faq.index import RICH
from dayi_models.faq.matcher import Case
from dayi_models.specialist.release import DIRECTIONS_FILE, NETWORK_FILE, Manifest

# A call is close when the rivals have this share, between entries of a hundred phrasings. Smaller ones gain more.
_CLOSE_CALL = 0.4


def is_close(scores: Floats, phrasings_per_entry: float) -> bool:
    return bool(1 - softmax(scores).max() > _CLOSE_CALL * richness(max(phrasings_per_entry, RICH)))


class Specialist:
    def __init__(self, folder: Path, general: Encoder, eager: bool) -> None:
        """Unless `eager`, its network loads on first use."""
        if not Manifest.is_intact(folder):
            raise OSError("A file is missing or cut short.")
        self.folder, self._manifest = folder, Manifest.load(folder)
        self._directions = dict(zip(self._manifest.phrasings, np.load(folder / DIRECTIONS_FILE), strict=True))
        self._knows = lru_cache(len(self._directions))(self._manifest.knows)
        self._encoder = cache(partial(general.with_network, folder / NETWORK_FILE))
        if eager:
            self._encoder()

    def can_settle(self, case: Case) -> bool:
        evidence = case.evidence
        return (
            evidence.by_meaning
            and is_close(case.scores, evidence.sizes.mean())
            and all(map(self._knows, case.candidates))
        )

    def settle(self, cases: Sequence[Case]) -> None:
        """Rescores them."""
        kept, added = self._manifest.weights
        vectors = self._encoder().encode_each([case.evidence.question.folded for case in cases])
        for case, vector in zip(cases, vectors, strict=True):
            penalties = case.evidence.penalties
            cosines = np.array([self._directions[entry.id] for entry in case.candidates]) @ vector
            case.scores = kept * (case.scores - penalties) + added * cosines + penalties
