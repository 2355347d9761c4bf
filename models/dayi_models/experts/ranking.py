"""Scores a community's people for a question."""

from pathlib import Path

import msgspec
import numpy as np

from dayi_models.arrays import Floats
from dayi_models.experts.community import Community
from dayi_models.runtime import open_network

INTEREST_FILE = "interest.onnx"
EXPERTISE_FILE = "expertise.onnx"
ANSWERS, TRUSTED = 0, 1  # the two scores
# (signs, 2): weights for a person's standing and then their affinity. benchmarks/experts.py --fit writes them.
PRIOR = np.array(msgspec.json.decode(Path(__file__).with_name("prior.json").read_bytes()), np.float32).T

_FOLLOWED = 2_000  # The rest have answered too little lately to have an interest.


class Networks:
    def __init__(self, folder: Path) -> None:
        self.interest, self.expertise = open_network(folder / INTEREST_FILE), open_network(folder / EXPERTISE_FILE)


class Ranker:
    def __init__(self, community: Community, networks: Networks | None) -> None:
        """Without networks, which a small community has too little to train, the prior scores alone."""
        self.community, self._networks = community, networks if community.newcomer else None
        if self._networks:
            followed = np.r_[community.most_active(_FOLLOWED), community.newcomer]
            [states] = self._networks.interest.run({"latest": community.latest(followed)})
            self._interest = np.tile(states[-1], (community.newcomer + 1, 1))
            self._interest[followed] = states

    def scores(self, question: Floats) -> Floats:
        """(people + 1, 2), as log-odds against a newcomer's."""
        standing, affinity = self.community.standing[None], self.community.affinity(question[None])
        scores = prior_scores(standing, affinity)
        if self._networks:
            inputs = {
                "question": question[None],
                "interest": self._interest[None],
                "standing": standing,
                "affinity": affinity,
            }
            scores += self._networks.expertise.run(inputs)[0]
        else:  # Where few have answered, the busiest may be the worst.
            scores[..., ANSWERS] += scores[..., TRUSTED]
        against_newcomer: Floats = scores[0] - scores[0, -1]
        return against_newcomer


def prior_scores(standing: Floats, affinity: Floats) -> Floats:
    scores: Floats = standing @ PRIOR[: standing.shape[-1]] + affinity @ PRIOR[standing.shape[-1] :]
    return scores
