"""Excel's AutoFilter."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

_ORDERS = {
    "lessThan": operator.lt,
    "lessThanOrEqual": operator.le,
    "greaterThan": operator.gt,
    "greaterThanOrEqual": operator.ge,
}


@dataclass
class Criterion:
    """One with neither values nor conditions, such as a colour or the top ten, is taken to let nothing through."""

    column: int
    values: set[str] = field(default_factory=set)  # that are ticked, as `comparable` gives them
    conditions: list[tuple[str, str]] = field(default_factory=list)  # operator and operand
    needs_all: bool = False

    def lets_through(self, row: Sequence[str]) -> bool:
        cell = comparable(row[self.column]) if 0 <= self.column < len(row) else ""
        met = [_meets(cell, *condition) for condition in self.conditions]
        return cell in self.values or (any(met) and (all(met) or not self.needs_all))


@dataclass
class Filter:
    rows: range  # below its header
    criteria: list[Criterion] = field(default_factory=list)  # empty when it only shows its buttons

    def hides(self, number: int, row: Sequence[str]) -> bool:
        return number in self.rows and not all(criterion.lets_through(row) for criterion in self.criteria)


def comparable(text: str) -> str:
    return text.strip().casefold()


def _meets(cell: str, name: str, operand: str) -> bool:
    if name not in _ORDERS:
        return fnmatchcase(cell, comparable(operand).replace("[", "[[]")) == (name == "equal")
    try:
        return bool(_ORDERS[name](float(cell), float(operand)))
    except ValueError:
        return False
