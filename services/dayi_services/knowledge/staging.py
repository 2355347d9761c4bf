"""Holds what an import's files bring, so that all of it is checked before any is stored."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec
from grpc import StatusCode

from dayi_runtime.errors import ServiceError, invalid, shorten
from dayi_services.knowledge.document_records import DocumentRecord
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.records import Body, Item, Record, SynonymsRecord
from dayi_services.knowledge.scratch import scratch
from dayi_services.knowledge.thread_records import PairRecord, ThreadRecord

_TABLE = """
CREATE TABLE IF NOT EXISTS staged (part, id, source, body, place, mark, copies);
CREATE UNIQUE INDEX IF NOT EXISTS by_id ON staged (part, id)
"""
# Not from `parts`, whose imports would triple the time that a process takes to start reading an upload.
_PART_OF: dict[type[Item], str] = {
    Record: "entries",
    DocumentRecord: "documents",
    ThreadRecord: "threads",
    PairRecord: "pairs",
    SynonymsRecord: "synonyms",
}
_encode, _decode = msgspec.json.Encoder().encode, msgspec.json.Decoder().decode


class ConflictError(ServiceError):
    """The files can be read, but disagree with each other or with what is stored."""


class Staged(NamedTuple):
    id: str
    body: Body  # without `internal`
    source: str
    place: str
    mark: bool | None  # whether its file says that it is internal, if it says


class Staging:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    @classmethod
    @contextmanager
    def open(cls, path: str) -> Iterator[Staging]:
        with scratch(_TABLE, path) as connection:
            yield cls(connection)
            connection.commit()

    def add(self, source: str, found: Iterable[Found[Item]]) -> tuple[str, Counter[str]]:
        """Returns a digest that does not depend on the items' order, and how many there are of each part."""
        total, counts = 0, Counter[str]()
        for record, place, may_repeat in found:
            part, mark, record.internal = _PART_OF[type(record)], record.internal, None
            body = _encode(record.body())
            self._insert(part, record.id, (source, body, place, mark), may_repeat)
            marked = b"" if mark is None else _encode(mark)
            total += int.from_bytes(hashlib.sha256(record.id.encode() + body + marked).digest())
            counts[part] += 1
            if isinstance(record, Record):
                counts["phrasings"] += 1 + len(record.phrasings)
        return f"{total:x}", counts

    def keep(self, sources: Iterable[str]) -> None:
        names = _encode(list(sources)).decode()
        self._execute("DELETE FROM staged WHERE source NOT IN (SELECT value FROM json_each(?))", (names,))

    def has(self, part: str, id: str) -> bool:
        return bool(self._execute("SELECT 1 FROM staged WHERE part = ? AND id = ?", (part, id)).fetchone())

    def items(self, part: str) -> Iterator[Staged]:
        """By id."""
        rows = self._execute("SELECT id, body, source, place, mark FROM staged WHERE part = ? ORDER BY id", (part,))
        for id, body, source, place, mark in rows:
            yield Staged(id, _decode(body), source, place, None if mark is None else bool(mark))

    def first(self, part: str, count: int) -> list[Body]:
        """In the order of their files."""
        rows = self._execute("SELECT body FROM staged WHERE +part = ? ORDER BY rowid LIMIT ?", (part, count))
        return [_decode(body) for (body,) in rows]

    def _insert(self, part: str, id: str, rest: tuple[str, bytes, str, bool | None], may_repeat: bool) -> None:
        if self._execute("INSERT OR IGNORE INTO staged VALUES (?, ?, ?, ?, ?, ?, 1)", (part, id, *rest)).rowcount:
            return None
        again = "UPDATE staged SET copies = copies + 1 WHERE part = ? AND id = ? RETURNING copies, place, source"
        copies, first_place, first_source = self._execute(again, (part, id)).fetchone()
        if may_repeat:
            return self._insert(part, f"{id}-{copies}", rest, may_repeat)
        noun = next(kind.__struct_config__.tag for kind, name in _PART_OF.items() if name == part)
        message = f"{rest[2]}: {noun} {shorten(id)} is also at {first_place}. Give one of them another id"
        if first_source == rest[0]:
            raise invalid(f"{message}.")
        raise ConflictError(StatusCode.INVALID_ARGUMENT, f"{message}, or import the second alone with --overwrite.")
