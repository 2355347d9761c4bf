"""Dayi's own format, which holds everything: one JSON object on each line."""

import io
from collections.abc import Sequence

import msgspec

from dayi_runtime.errors import invalid
from dayi_services.knowledge.files.decoding import decode
from dayi_services.knowledge.files.found import Found, at
from dayi_services.knowledge.records import Record


def read(name: str, content: bytes) -> list[Found]:
    found = []
    for number, line in enumerate(io.StringIO(decode(name, content), newline=None), 1):
        if line.strip():
            with at(place := f"{name}, line {number}"):
                try:
                    record = msgspec.json.decode(line, type=Record)
                except msgspec.DecodeError as error:
                    raise invalid(f"This is not an entry: {error}.") from error
                record.check()
            found.append(Found(record, place))
    return found


def write(records: Sequence[Record]) -> bytes:
    return msgspec.json.Encoder().encode_lines(records)
