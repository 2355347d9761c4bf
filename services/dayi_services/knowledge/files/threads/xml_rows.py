"""Streams the `row` elements of a Stack Exchange XML file."""

from collections.abc import Iterator
from xml.parsers import expat

from dayi_runtime import limits
from dayi_runtime.errors import invalid, shorten, too_large
from dayi_services.knowledge.files.source import Source

Row = dict[str, str]


def xml_rows(source: Source, root: str) -> Iterator[tuple[str, Row]]:
    """Each row's place and attributes."""
    parser = expat.ParserCreate()
    found: list[tuple[str, Row]] = []

    def place() -> str:
        return f"{source.name}, line {parser.CurrentLineNumber}"

    def on_root(name: str, _: Row) -> None:
        if name.lower() != root:
            raise invalid(f"{place()}: This is not from a Stack Exchange dump: it has {shorten(name)}, not '{root}'.")
        parser.StartElementHandler = on_row

    def on_row(name: str, attributes: Row) -> None:
        if name != "row" or "Id" not in attributes:
            raise invalid(f"{place()}: This is not a row with an Id.")
        found.append((place(), attributes))

    def on_doctype(*_: object) -> None:
        raise invalid(f"{place()}: A dump has no DOCTYPE, and Dayi reads none.")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = on_root, on_doctype
    with source.open() as file:
        unfinished = 0
        while True:
            block = file.read(limits.MEGABYTE)
            try:
                parser.Parse(block, not block)
            except (expat.ExpatError, ValueError, LookupError) as error:
                cause = f"is not well-formed XML ({error})" if block else "is cut short. Download it again"
                raise invalid(f"{place()}: The file {cause}.") from error
            unfinished = 0 if found else unfinished + len(block)
            if unfinished > limits.MESSAGE_BYTES:
                raise too_large(f"{place()}: The row is over {limits.MESSAGE_BYTES // limits.MEGABYTE} MB.")
            yield from found
            found.clear()
            if not block:
                return
