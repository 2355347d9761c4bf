"""Who answered what and when, and how it was received."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

_ANSWERS_FILE = "answers.npy"
_PEOPLE_FILE = "people.json"
# A row for each answerer of each thread. Days count from 1970, and are NaN when the archive does not say.
_ROW = np.dtype(
    [
        ("thread", np.int32),
        ("person", np.int32),
        ("asked", np.float32),
        ("day", np.float32),
        ("votes", np.float32),
        ("accepted", np.bool_),
    ]
)


class Answered(NamedTuple):
    thread: int  # the row of its question's vector
    author: str
    name: str
    asked: float
    day: float
    votes: int
    accepted: bool


@dataclass(frozen=True)
class History:
    answers: NDArray[Any]
    people: Sequence[tuple[str, str]]  # id, and name if it is known

    @classmethod
    def empty(cls) -> History:
        return cls(np.zeros(0, _ROW), [])

    @classmethod
    def load(cls, folder: Path) -> History:
        people = msgspec.json.decode((folder / _PEOPLE_FILE).read_bytes(), type=list[tuple[str, str]])
        return cls(np.load(folder / _ANSWERS_FILE), people)

    def save(self, folder: Path) -> None:
        np.save(folder / _ANSWERS_FILE, self.answers)
        (folder / _PEOPLE_FILE).write_bytes(msgspec.json.encode(self.people))

    def extended(self, more: Iterable[Answered]) -> History:
        people = list(self.people)
        numbers = {id: number for number, (id, _) in enumerate(people)}

        def row(one: Answered) -> tuple[object, ...]:
            number = numbers.setdefault(one.author, len(people))
            if one.name or number == len(people):
                people[number : number + 1] = [(one.author, one.name)]
            return one.thread, number, one.asked, one.day, one.votes, one.accepted

        return History(np.concatenate([self.answers, np.fromiter(map(row, more), _ROW)]), people)
