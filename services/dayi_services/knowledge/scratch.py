"""Room on disk for what an import cannot hold in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec

from dayi_runtime.errors import unavailable

_PRAGMAS = "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-16000;"


@contextmanager
def scratch(table: str, path: str = "") -> Iterator[sqlite3.Connection]:
    """Without a path, SQLite spills the database to a temporary file when it grows, and deletes that on closing."""
    try:
        with closing(sqlite3.connect(path, check_same_thread=False)) as connection:
            connection.executescript(f"{_PRAGMAS} {table}")
            yield connection
    except sqlite3.OperationalError as error:
        message = f"Cannot write a temporary file: {error}. Set TMPDIR to a folder with more room."
        raise unavailable(message) from error


class Groups:
    """Values by key, each key's in the order in which they came."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @classmethod
    @contextmanager
    def open(cls) -> Iterator[Groups]:
        with scratch("CREATE TABLE item (key, value); CREATE INDEX by_key ON item (key)") as connection:
            yield cls(connection)

    def add(self, key: str, value: object) -> None:
        self._connection.execute("INSERT INTO item VALUES (?, ?)", (key, msgspec.json.encode(value)))

    def __getitem__(self, key: str) -> list[Any]:
        rows = self._connection.execute("SELECT value FROM item WHERE key = ? ORDER BY rowid", (key,))
        return [msgspec.json.decode(value) for (value,) in rows]

    def __iter__(self) -> Iterator[tuple[str, Iterator[Any]]]:
        rows = self._connection.execute("SELECT key, value FROM item ORDER BY key, rowid")
        for key, group in groupby(rows, itemgetter(0)):
            yield key, (msgspec.json.decode(value) for _, value in group)
