"""Dayi's own format, which holds everything: one JSON object on each line."""

import io
from collections.abc import Sequence

import msgspec

from dayi_runtime.errors import invalid
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files.decoding import decode
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.records import Item, Record


class _Typed(msgspec.Struct):
    type: str = "entry"


def read(name: str, content: bytes) -> list[Found[Item]]:
    found = []
    for number, line in enumerate(io.StringIO(decode(name, content), newline=None), 1):
        if line.strip():
            with at(place := f"{name}, line {number}"):
                record = _parse(line)
                record.check()
            found.append(Found(record, place))
    return found


def write(records: Sequence[Item]) -> bytes:
    return msgspec.json.Encoder().encode_lines(records)


def _parse(line: str) -> Item:
    expected = "an entry"
    try:
        if msgspec.json.decode(line, type=_Typed).type != "document":
            return msgspec.json.decode(line, type=Record)
        expected = "a document"
        document = msgspec.json.decode(line, type=DocumentRecord)
    except (msgspec.DecodeError, RecursionError) as error:
        raise invalid(f"This is not {expected}: {error}.") from error
    return document if document.passages else document.laid_out()
