"""Copies every table from one database to another that has the same schema, a little at a time."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from more_itertools import constrained_batches
from sqlalchemy import JSON, Connection, Row, Table, Text, cast, column, delete, func, insert, select, table

from dayi_runtime import limits
from dayi_runtime.errors import unavailable
from dayi_services.knowledge.database import close_engine, open_engine, sqlite_url
from dayi_services.knowledge.migrating import migrate
from dayi_services.knowledge.parts import BATCH, PARTS
from dayi_services.knowledge.schema import bots, metadata

_FETCHED = 20  # rows at once. Each may be a whole manual.
_BATCH_BYTES = 4 * limits.MEGABYTE


@contextmanager
def sqlite_file(file: Path) -> Iterator[Connection]:
    """One transaction on a file that has, or now gets, the newest schema."""
    engine = open_engine(sqlite_url(file))
    try:
        with engine.begin() as connection:
            migrate(connection)
            yield connection
    finally:
        close_engine(engine)
    if Path(f"{file}-wal").exists():  # Only the file itself is taken from here, and it lacks what the log holds.
        raise unavailable(f"The database cannot be written whole in {file.parent}. Is the disk full?")
    with file.open("r+b") as written:
        os.fsync(written.fileno())


def copy_tables(source: Connection, target: Connection) -> None:
    """Replaces all that the target holds."""
    for one in reversed(metadata.sorted_tables):
        target.execute(delete(one))
    for one in metadata.sorted_tables:
        _copy(one, source, target)


def _copy(one: Table, source: Connection, target: Connection) -> None:
    # JSON goes as its text, which is quicker, and keeps SQL's NULL apart from JSON's.
    as_text = {each.name for each in one.c if isinstance(each.type, JSON)}
    query = select(*(cast(each, Text).label(each.name) if each.name in as_text else each for each in one.c))
    into = table(one.name, *(column(each.name, None if each.name in as_text else each.type) for each in one.c))
    rows = source.execute(query.execution_options(yield_per=_FETCHED))
    for batch in constrained_batches(rows, _BATCH_BYTES, BATCH, _size, strict=False):
        target.execute(insert(into), [row._asdict() for row in batch])


def _size(row: Row[Any]) -> int:
    return sum(len(value) for value in row if isinstance(value, str | bytes))


def count_content(connection: Connection) -> Counter[str]:
    """Of each part, in all of the bots."""
    sizes = {part.name: part.live(bots.c.name).with_only_columns(func.count()) for part in PARTS}
    return Counter({name: connection.execute(size).scalar_one() for name, size in sizes.items()})
