"""Tags and follow-ups in one cell: `key:value|key:value`, or JSON where that could not hold them."""

import re
from collections.abc import Sequence

import msgspec

from dayi_runtime.errors import invalid, shorten

Pairs = list[tuple[str, str]]


def parse_pairs(cell: str) -> Pairs:
    if cell.startswith("[["):
        try:
            return msgspec.json.decode(cell, type=Pairs)
        except msgspec.DecodeError as error:
            raise invalid(f"{shorten(cell)} is not a JSON list of pairs.") from error
    parts = ([*re.split("[:：]", part, maxsplit=1), ""] for part in split_list(cell))
    return [(key.strip(), value.strip()) for key, value, *_ in parts]


def format_pairs(pairs: Sequence[tuple[str, str]]) -> str:
    plain = "|".join(f"{key}:{value}" if value else key for key, value in pairs)
    if not plain.startswith("[[") and parse_pairs(plain) == list(pairs):
        return plain
    return msgspec.json.encode(pairs).decode()


def split_list(cell: str) -> list[str]:
    return [item for part in re.split(r"[|\r\n]", cell) if (item := part.strip())]
