"""Scans the XML of an .xlsx file, without holding it."""

import posixpath
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from xml.parsers import expat
from zipfile import ZipFile

from dayi_services.knowledge.files.scanning.filters import Criterion, Filter, comparable
from dayi_services.knowledge.files.scanning.scan import Scan

_Attributes = dict[str, str]

_CELL = re.compile(r"\$?([A-Za-z]{1,7})\$?(\d{1,10})")
_TRUE = ("1", "true")
_CRITERIA = ("filters", "customFilters", "top10", "dynamicFilter", "colorFilter", "iconFilter")


def scan(archive: ZipFile) -> list[Scan]:
    """In the workbook's order. Raises ValueError for a damaged file."""
    package = _Package(archive)
    books = package.related("", "officeDocument")
    book = next(iter(books.values()), "xl/workbook.xml")
    paths, scans = package.related(book, "worksheet"), []
    for sheet in package.elements(book, "sheet"):
        scans.append(found := Scan(sheet.get("name", "")))
        if path := next((paths.get(value) for name, value in sheet.items() if name.endswith(":id")), None):
            for part in (path, *package.related(path, "table").values()):
                package.parse(part, _Scanner(found).start)
    return scans


class _Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {member.filename.replace("\\", "/").lower(): member for member in archive.infolist()}

    def parse(self, path: str, start: Callable[[str, _Attributes], None]) -> None:
        """Each part once at most, so that naming one many times multiplies nothing."""
        if not (member := self._members.pop(path.lower(), None)):
            raise ValueError(f"it lacks {path}")
        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        try:
            with self._archive.open(member) as file:
                parser.ParseFile(file)
        except (expat.ExpatError, LookupError) as error:
            raise ValueError(f"{path}: {error}") from error

    def elements(self, path: str, tag: str) -> list[_Attributes]:
        found = []

        def start(name: str, attributes: _Attributes) -> None:
            if name.rpartition(":")[2] == tag:
                found.append(attributes)

        self.parse(path, start)
        return found

    def related(self, path: str, kind: str) -> dict[str, str]:
        """The paths of the parts that this one refers to, by their ids."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = self.elements(listing, "Relationship") if listing.lower() in self._members else []
        return {
            link.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
            for link in links
            if link.get("Type", "").endswith(f"/{kind}")
        }


class _Scanner:
    """Of a sheet, or of one of its tables."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._row = self._column = -1
        self._filter, self._criterion = Filter(range(0)), Criterion(0)
        self._filter_left = self._filtered_column = 0
        self._is_in_saved_views = False

    def start(self, name: str, attributes: _Attributes) -> None:
        match name.rpartition(":")[2]:
            case "c" if "r" in attributes:
                self._row, self._column = _position(attributes["r"])
            case "c":
                self._column += 1
            case "v" | "is":
                self._scan.add_cell(self._row, self._column)
            case "row":
                self._row, self._column = int(attributes["r"]) - 1 if "r" in attributes else self._row + 1, -1
                if attributes.get("hidden") in _TRUE or float(attributes.get("ht") or 1) == 0:
                    self._scan.hidden.add(self._row)
            case "customSheetViews":  # They come after the sheet's own filter, and theirs hide nothing.
                self._is_in_saved_views = True
            case tag if not self._is_in_saved_views:
                self._start_in_filter(tag, attributes)

    def _start_in_filter(self, tag: str, attributes: _Attributes) -> None:
        if tag == "autoFilter" and (
            corners := [_position(cell[0]) for cell in _CELL.finditer(attributes.get("ref", ""))]
        ):
            (top, self._filter_left), (bottom, _) = corners[0], corners[-1]
            self._filter = Filter(range(top + 1, bottom + 1 if bottom > top else sys.maxsize))
            self._scan.filters.append(self._filter)
        elif tag == "filterColumn":
            self._filtered_column = self._filter_left + int(attributes.get("colId", "0"))
        elif tag in _CRITERIA:
            blanks = {""} if attributes.get("blank") in _TRUE else set()
            self._criterion = Criterion(self._filtered_column, blanks, needs_all=attributes.get("and") in _TRUE)
            self._filter.criteria.append(self._criterion)
        elif tag == "filter":
            self._criterion.values.add(comparable(attributes.get("val", "")))
        elif tag == "customFilter":
            self._criterion.conditions.append((attributes.get("operator", "equal"), attributes.get("val", "")))


def _position(reference: str) -> tuple[int, int]:
    if not (cell := _CELL.fullmatch(reference)):
        raise ValueError("a cell has no valid address")
    return int(cell[2]) - 1, _column(cell[1].upper())


@lru_cache(1024)
def _column(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
