"""The parts of a bot's content, which are stored, edited and owned by files in the same way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from grpc import StatusCode
from sqlalchemy import Connection, Row, Select, Table, bindparam, delete, insert, select

from dayi_runtime.errors import ServiceError, invalid, no_such, shorten
from dayi_services.knowledge import document_records, jobs, records, schema, thread_records
from dayi_services.knowledge.database import Database, Write
from dayi_services.knowledge.records import Item

BATCH = 1_000  # items that are held in memory at once
_RELEASE_OF = {"entries": "entries", "documents": "documents", "threads": "threads", "pairs": "threads"}


class Change(NamedTuple):
    id: str
    body: dict[str, Any] | None  # None deletes
    source: str
    edited: bool
    imported: int | None = None


@dataclass(frozen=True)
class Part[Message]:
    noun: str
    table: Table
    record: type[Item]
    to_proto: Callable[[str, dict[str, Any], int], Message]
    history: Table | None = None
    internal_by_default: bool = False

    @property
    def name(self) -> str:
        """Also the name of its field in a BotChange."""
        return self.table.name

    def live(self, bot: Any) -> Select[Any]:
        return select(self.table).where(self.table.c.bot == bot, self.table.c.body.is_not(None))

    def records(self, connection: Connection, bot: str) -> Iterator[Item]:
        stated = {"internal": False} if self.internal_by_default else {}
        for row in connection.execute(self.live(bot).order_by(self.table.c.id).execution_options(yield_per=BATCH)):
            yield msgspec.convert(stated | row.body | {"id": row.id}, self.record)

    def find(self, connection: Connection, bot: str, id: str) -> Row[Any] | None:
        return connection.execute(select(self.table).filter_by(bot=bot, id=id)).first()

    def find_all(self, connection: Connection, bot: str, ids: Sequence[str]) -> dict[str, Row[Any]]:
        query = select(self.table).filter_by(bot=bot).where(self.table.c.id.in_(ids))
        return {row.id: row for row in connection.execute(query)}

    def missing(self, id: str) -> ServiceError:
        return no_such(self.noun, id)

    def get(self, database: Database, bot: str, id: str) -> Message:
        with database.read(bot) as connection:
            row = self.find(connection, bot, id)
        if row is None or row.body is None:
            raise self.missing(id)
        return self.to_proto(row.id, row.body, row.revision)

    def put(self, database: Database, bot: str, record: Item, etag: str) -> int:
        """Returns the write's revision, as `delete` does."""
        record.check()
        with database.write(bot, create=True) as write:
            row = self.find(write.connection, bot, record.id)
            self._check_etag(row, record.id, etag)
            if record.internal is None:
                record.internal = row.body.get("internal") if row and row.body else self.internal_by_default
            self._replace(write, row, record.id, record)
        return write.revision

    def delete(self, database: Database, bot: str, id: str, etag: str) -> int:
        with database.write(bot) as write:
            row = self.find(write.connection, bot, id)
            if row is None or row.body is None:
                raise self.missing(id)
            self._check_etag(row, id, etag)
            self._replace(write, row, id, None)
        return write.revision

    def edit(self, write: Write, id: str, record: Item | None) -> None:
        """As one step of a larger write. None deletes."""
        if record:
            record.check()
        self._replace(write, self.find(write.connection, write.bot, id), id, record)

    def _replace(self, write: Write, row: Row[Any] | None, id: str, record: Item | None) -> None:
        self.store(write, [Change(id, record.body() if record else None, row.source if row else "", edited=True)])

    def store(self, write: Write, changes: Sequence[Change]) -> None:
        if not changes:
            return
        common = {"bot": write.bot, "revision": write.revision}
        replaced = delete(self.table).where(self.table.c.bot == write.bot, self.table.c.id == bindparam("old"))
        write.connection.execute(replaced, [{"old": change.id} for change in changes])
        write.connection.execute(insert(self.table), [common | change._asdict() for change in changes])
        if release := _RELEASE_OF.get(self.name):
            jobs.queue(write, release)
        if self.history is not None:
            states = [
                common | {"id": id, "body": body, "source": "" if edited else source, "created": write.time}
                for id, body, source, edited, _ in changes
            ]
            write.connection.execute(insert(self.history), states)

    def _check_etag(self, row: Row[Any] | None, id: str, etag: str) -> None:
        if etag and (row is None or etag != str(row.revision)):
            message = f"{self.noun.capitalize()} {shorten(id)} has changed since you read it. Read it again."
            raise ServiceError(StatusCode.ABORTED, message)


ENTRIES = Part("entry", schema.entries, records.Record, records.to_proto, schema.entry_revisions)
DOCUMENTS = Part("document", schema.documents, document_records.DocumentRecord, document_records.to_proto)
THREADS = Part("thread", schema.threads, thread_records.ThreadRecord, thread_records.to_proto, internal_by_default=True)
PAIRS = Part("pair", schema.pairs, thread_records.PairRecord, thread_records.pair_to_proto)
SYNONYMS = Part("group of synonyms", schema.synonyms, records.SynonymsRecord, records.synonyms_to_proto)
PARTS: tuple[Part[Any], ...] = (ENTRIES, DOCUMENTS, THREADS, PAIRS, SYNONYMS)
PART_OF = {part.record: part for part in PARTS}


def part_named(name: str) -> Part[Any]:
    for part in PARTS:
        if name in (part.name, ""):
            return part
    raise invalid(f"A bot's content has no part {shorten(name)}.")
