"""Makes many training texts out of few phrasings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dayi_models.arrays import Ints
from dayi_models.batches import by_length, lengths_of
from dayi_models.faq.content import Entry

_SPLICED = 0.5
_DROPPED = 0.1
_LONGEST = 48  # word pieces
_ANSWER_CHARACTERS = 160
_LEAST_ANSWER_TURNS = 3
_PHRASINGS_A_TURN = 8


class Material(NamedTuple):
    texts: list[str]
    owners: Ints  # ascending
    turns: Ints  # how often each comes up in a pass


class Lesson(NamedTuple):
    texts: Sequence[Ints]
    rows: Ints  # of the phrasings that the texts start with


def material(entries: Sequence[Entry], answers: Mapping[str, str]) -> Material:
    """The phrasings, and the opening of each answer that is one entry's alone, which tends to name its subject."""
    openings = {id: answer[:_ANSWER_CHARACTERS] for id, answer in answers.items() if answer.strip()}
    uses, rows = Counter(openings.values()), []
    for place, entry in enumerate(entries):
        rows += [(text, place, 1) for text in entry.phrasings]
        if uses[opening := openings.get(entry.id, "")] == 1:
            rows.append((opening, place, max(_LEAST_ANSWER_TURNS, len(entry.phrasings) // _PHRASINGS_A_TURN)))
    texts, owners, turns = zip(*rows, strict=True)
    return Material(list(texts), np.array(owners), np.array(turns))


def lessons(
    tokens: Sequence[Ints], owners: Ints, rows: Ints, count: int, size: int, random: np.random.Generator
) -> Iterator[Lesson]:
    """Batches with `count` texts in all, made only from `rows`, and from each about as often."""
    mates = {owner: own for own in np.split(*_by_owner(rows, owners)) for owner in owners[own[:1]].tolist()}
    for start in range(0, count, len(rows)):
        chosen = random.permutation(rows)[: count - start]
        texts = [_varied(tokens[row], tokens[random.choice(mates[owners[row]])], random) for row in chosen]
        for places in by_length(lengths_of(texts), size, random):
            yield Lesson([texts[place] for place in places], chosen[places])


def _by_owner(rows: Ints, owners: Ints) -> tuple[Ints, Ints]:
    ordered = np.sort(rows)
    return ordered, np.flatnonzero(np.diff(owners[ordered])) + 1


def _varied(text: Ints, mate: Ints, random: np.random.Generator) -> Ints:
    """It may end as another phrasing of its entry does, and it lacks a few pieces."""
    pieces, others = text[1:-1], mate[1:-1]
    if random.random() < _SPLICED:
        cut = random.uniform(0.3, 0.7)
        pieces = np.concatenate([pieces[: round(cut * len(pieces))], others[round(cut * len(others)) :]])
    kept = pieces[random.random(len(pieces)) > _DROPPED]
    return np.concatenate([text[:1], (kept if len(kept) else pieces)[:_LONGEST], text[-1:]])
