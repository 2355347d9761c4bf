"""A table's rows, whatever file they came from."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.files.columns import CAN_BE_INTERNAL, ENTRIES, Header
from dayi_services.knowledge.files.found import note_each
from dayi_services.knowledge.files.headers import described, is_second_header

Row = tuple[str, dict[str, str]]  # its place, and its filled cells by role


@dataclass(frozen=True)
class Sheet:
    place: str
    rows: Callable[[], Iterable[list[str]]]  # from the top, each time
    header: Header
    banners: Container[int] = ()  # rows, from 1, that are one cell merged across the table
    hidden_rows: Container[int] = ()  # by hand, from 1
    is_hidden: bool = False

    def read(self, notes: list[str]) -> Iterator[Row]:
        """Several columns of phrasings become lines of one. What is hidden is marked internal, whatever it says."""
        self._check_header()
        titles = self.header.titles
        unread: set[int] = set()
        headings: list[str] = []
        hidden: list[str] = []
        if self.header.guessed:
            notes.append(f"{self.place}: No row names the columns, so entries are read from row {self.header.row + 2}.")
        for number, row in enumerate(islice(self.rows(), self.header.row + 1, None), self.header.row + 2):
            place = f"{self.place}, row {number}"
            if number in self.banners or (number == self.header.row + 2 and is_second_header(self.header, row)):
                headings.append(", ".join(filter(None, row)))
                continue
            if len(row) > len(titles) and any(cell.strip() for cell in row[len(titles) :]):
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
                if self.is_hidden:
                    cells["internal"] = "yes"
                elif number in self.hidden_rows and self.header.layout in CAN_BE_INTERNAL:
                    hidden.append(cells.get("question") or f"row {number}")
                    cells["internal"] = "yes"
                yield place, cells
        note_each(notes, self.place, "Rows that are hidden were read as internal", hidden)
        note_each(notes, self.place, "Rows that are headings were not read", headings)
        if unread:
            names = ", ".join(shorten(titles[column].strip() or f"column {column + 1}") for column in sorted(unread))
            notes.append(f"{self.place}: These columns were not read: {names}.")

    def _check_header(self) -> None:
        row, titles, roles, *_ = self.header
        for role in roles:
            if role not in (None, "phrasings") and roles.count(role) > 1:
                same = described(titles, [column for column, own in enumerate(roles) if own == role])
                advice = f", or choose one with --columns {role}={same.split()[0]}" * (self.header.layout is ENTRIES)
                raise invalid(
                    f"{self.place}, row {row + 1}: Columns {same} could each be the {role}. Keep one{advice}."
                )
