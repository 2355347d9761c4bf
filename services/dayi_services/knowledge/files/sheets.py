"""A table's rows, whatever file they came from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.files.columns import Header


@dataclass(frozen=True)
class Sheet:
    place: str
    rows: Callable[[], Iterable[list[str]]]  # from the top, each time
    header: Header

    def read(self, notes: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
        """Each row's place, and its filled cells by role. Several columns of phrasings become lines of one."""
        self._check_header()
        titles = self.header.titles
        unread: set[int] = set()
        for number, row in enumerate(islice(self.rows(), self.header.row + 1, None), self.header.row + 2):
            place = f"{self.place}, row {number}"
            if any(cell.strip() for cell in row[len(titles) :]):
                raise invalid(
                    f"{place}: It has more cells than the header. Put quotes around text that has the separator."
                )
            cells: dict[str, str] = {}
            for column, (role, cell) in enumerate(zip(self.header.roles, map(str.strip, row), strict=False)):
                if cell and role:
                    cells[role] = f"{cells[role]}\n{cell}" if role in cells else cell
                elif cell:
                    unread.add(column)
            if cells and row != titles:
                yield place, cells
        if unread:
            names = ", ".join(shorten(titles[column].strip() or f"column {column + 1}") for column in sorted(unread))
            notes.append(f"{self.place}: These columns were not read: {names}.")

    def _check_header(self) -> None:
        row, titles, roles, _ = self.header
        for role in roles:
            if role not in (None, "phrasings") and roles.count(role) > 1:
                same = ", ".join(shorten(title) for title, own in zip(titles, roles, strict=True) if own == role)
                raise invalid(f"{self.place}, row {row + 1}: Columns {same} could each be the {role}. Keep one.")
