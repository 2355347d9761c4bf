"""Holds what an import's files bring, so that all of it is checked before any is stored."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from dayi_runtime.errors import invalid, shorten
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.parts import PAIRS, PART_OF, SYNONYMS, Change, Part
from dayi_services.knowledge.records import Item, Record
from dayi_services.knowledge.scratch import scratch

_TABLE = """
CREATE TABLE staged (part, id, source, body, place, copies);
CREATE UNIQUE INDEX by_id ON staged (part, id)
"""
_encode = msgspec.json.Encoder().encode


class Staging:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    @classmethod
    @contextmanager
    def open(cls) -> Iterator[Staging]:
        with scratch(_TABLE) as connection:
            yield cls(connection)

    def add(self, source: str, found: Iterable[Found[Item]], internal: bool | None) -> tuple[str, Counter[str]]:
        """Returns a digest that does not depend on the items' order, and the counts that an import reports."""
        total, counts = 0, Counter[str]()
        for record, place, may_repeat in found:
            part = PART_OF[type(record)]
            choices = internal, record.internal, part.internal_by_default
            record.internal = part not in (PAIRS, SYNONYMS) and next(choice for choice in choices if choice is not None)
            body = _encode(record.body())
            self._insert(part, record.id, (source, body, place), may_repeat)
            total += int.from_bytes(hashlib.sha256(record.id.encode() + body).digest())
            counts[part.name] += 1
            counts["internal"] += record.internal
            counts["phrasings"] += 1 + len(record.phrasings) if isinstance(record, Record) else 0
        return f"{total:x}", counts

    def keep(self, sources: Iterable[str]) -> None:
        names = _encode(list(sources)).decode()
        self._execute("DELETE FROM staged WHERE source NOT IN (SELECT value FROM json_each(?))", (names,))

    def has(self, part: Part[Any], id: str) -> bool:
        return bool(self._execute("SELECT 1 FROM staged WHERE part = ? AND id = ?", (part.name, id)).fetchone())

    def changes(self, part: Part[Any]) -> Iterator[tuple[Change, str]]:
        """Each with its place in its file."""
        rows = self._execute("SELECT id, body, source, place FROM staged WHERE part = ? ORDER BY id", (part.name,))
        for id, body, source, place in rows:
            yield Change(id, msgspec.json.decode(body), source, edited=False), place

    def first(self, part: Part[Any], count: int) -> list[dict[str, Any]]:
        """Bodies, in the order of their files."""
        rows = self._execute("SELECT body FROM staged WHERE +part = ? ORDER BY rowid LIMIT ?", (part.name, count))
        return [msgspec.json.decode(body) for (body,) in rows]

    def _insert(self, part: Part[Any], id: str, rest: tuple[str, bytes, str], may_repeat: bool) -> None:
        if self._execute("INSERT OR IGNORE INTO staged VALUES (?, ?, ?, ?, ?, 1)", (part.name, id, *rest)).rowcount:
            return
        again = "UPDATE staged SET copies = copies + 1 WHERE part = ? AND id = ? RETURNING copies, place"
        copies, first_place = self._execute(again, (part.name, id)).fetchone()
        if may_repeat:
            self._insert(part, f"{id}-{copies}", rest, may_repeat)
        else:
            raise invalid(
                f"{rest[2]}: {part.noun} {shorten(id)} is also at {first_place}. "
                "Give one of them another id, or import the second alone with --overwrite."
            )
