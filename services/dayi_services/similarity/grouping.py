"""Sorts customers' questions into groups that one verdict can settle."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from more_itertools import partition

from dayi_models.similarity.space import Space
from dayi_models.text.contrasts import Wording, contrast
from dayi_models.text.normalize import is_latin
from dayi_runtime.settings import Settings
from dayi_services.spaces import ready_space

_LEAST_COSINE = {"english": 0.72, "multilingual": 0.75, "words": 0.6}
_CHUNK = 512


def group_questions(settings: Settings, questions: Sequence[str], counts: Sequence[int]) -> list[list[int]]:
    """Each group's places, with its most typical question first. The owner's answer has one language, and so has it."""
    groups = []
    for side in partition(lambda place: is_latin(questions[place]), range(len(questions))):
        if places := list(side):
            texts = [questions[place] for place in places]
            found = _grouped(
                ready_space(settings, texts), list(map(Wording, texts)), [counts[place] for place in places]
            )
            groups += [[places[member] for member in group] for group in found]
    return groups


def _grouped(space: Space, texts: Sequence[Wording], counts: Sequence[int]) -> Iterator[list[int]]:
    """The question with the most company takes all that is near it, and so on with the rest."""
    with ThreadPoolExecutor(
        os.process_cpu_count()
    ) as pool:  # One by one, since those are remembered for the next listing.
        vectors = np.array(list(pool.map(space.vector, [text.folded for text in texts])))
    chunks = (vectors[start : start + _CHUNK] @ vectors.T for start in range(0, len(texts), _CHUNK))
    near = np.concatenate([space.rescaled(cosines) >= _LEAST_COSINE[space.family] for cosines in chunks])
    weights, free = np.array(counts, np.int64), np.ones(len(texts), np.bool_)
    company = np.array([weights[row].sum() for row in near])
    while free.any():
        leader = int(np.where(free, company + weights / (weights.max() + 1), -1).argmax())
        others = np.flatnonzero(near[leader] & free).tolist()
        group = [leader, *(one for one in others if one != leader and not contrast(texts[leader], texts[one]))]
        free[group] = False
        company -= weights[group] @ near[group]
        yield group
