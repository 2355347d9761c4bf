"""One sheet's size, hidden rows and filters. Rows and columns count from 0."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dayi_services.knowledge.files.scanning.filters import Filter


@dataclass
class Scan:
    name: str
    height: int = 0  # from A1 to the last cell that has a value
    width: int = 0
    filled: int = 0  # cells
    hidden: set[int] = field(default_factory=set)
    filters: list[Filter] = field(default_factory=list)

    def add_cell(self, row: int, column: int) -> None:
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        self.filled += 1

    def hidden_by_hand(self, rows: Sequence[Sequence[str]]) -> set[int]:
        """A file marks them as it does a filter's rows, so they are those that no filter accounts for."""
        hidden = (number for number in self.hidden if number < len(rows))
        return {number for number in hidden if not any(each.hides(number, rows[number]) for each in self.filters)}
