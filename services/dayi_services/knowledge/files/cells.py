"""Values that are typed in one cell: lists, marks, numbers, and pairs such as `key:value|key:value`."""

import re
from collections.abc import Sequence

import msgspec

from dayi_models.text.normalize import fold
from dayi_runtime.errors import invalid, shorten

Pairs = list[tuple[str, str]]

_YES = frozenset("1 1.0 true t yes y x ✓ ✔ √ accepted duplicate 是 真 对 已采纳 采纳 重复 启用".split())
_NO = frozenset(["", *"0 0.0 false f no n - ✗ null none 否 假 不是 未采纳 不重复 停用 禁用".split()])
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,3}(?:[, ]\d{3}){1,2}|[+-]?\d{1,9})(?:[.,]00?)?")


def parse_pairs(cell: str) -> Pairs:
    if cell.startswith("[["):
        try:
            return msgspec.json.decode(cell, type=Pairs)
        except msgspec.DecodeError as error:
            raise invalid(f"{shorten(cell)} is not a JSON list of pairs.") from error
    parts = ([*re.split("[:：]", part, maxsplit=1), ""] for part in split_list(cell))
    return [(key.strip(), value.strip()) for key, value, *_ in parts]


def format_pairs(pairs: Sequence[tuple[str, str]]) -> str:
    """As JSON where the plain form could not hold them."""
    plain = "|".join(f"{key}:{value}" if value else key for key, value in pairs)
    if not plain.startswith("[[") and parse_pairs(plain) == list(pairs):
        return plain
    return msgspec.json.encode(pairs).decode()


def split_list(cell: str) -> list[str]:
    return [item for part in re.split(r"[|\r\n]", cell) if (item := part.strip())]


def parse_yes_or_no(cell: str) -> bool:
    if (word := fold(cell)) not in _YES and word not in _NO:
        raise invalid(f"{shorten(cell)} is neither yes nor no. Use 1 or 0.")
    return word in _YES


def parse_votes(cell: str) -> int:
    if not (match := _WHOLE_NUMBER.fullmatch(fold(cell).replace("−", "-") or "0")):
        raise invalid(f"The votes, {shorten(cell)}, are not a whole number.")
    return int(re.sub("[, ]", "", match[1]))
