"""The parts of a bot's content, which are stored, edited and owned by files in the same way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from grpc import StatusCode
from sqlalchemy import Connection, Row, Select, Table, bindparam, delete, insert, select

from dayi_runtime.errors import ServiceError, invalid, no_such, shorten
from dayi_services.knowledge import document_records, jobs, records, schema, thread_records
from dayi_services.knowledge.database import Database, Write, insert_new
from dayi_services.knowledge.paging import PageRequest, page
from dayi_services.knowledge.records import Body, Item

BATCH = 1_000  # items that are held in memory at once
_RELEASE_OF = {"entries": "entries", "documents": "documents", "threads": "threads", "pairs": "threads"}


class Change(NamedTuple):
    """An item's state, as in `schema`."""

    id: str
    body: Body | None  # None deletes
    source: str = ""
    edited: bool = False
    imported: int | None = None
    base: Body | None = None
    marked: bool = False
    was_internal: bool = False

    @property
    def internal(self) -> bool:
        """Now or, if it is deleted, when it last answered."""
        return bool(self.body.get("internal")) if self.body else self.was_internal

    @property
    def brought(self) -> Body | None:
        """The body that its file last brought."""
        return self.base if self.edited else self.body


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

    def find_all(self, connection: Connection, bot: str, ids: Sequence[str]) -> dict[str, Change]:
        return {
            row.id: Change._make(row) for row in connection.execute(self.states(bot).where(self.table.c.id.in_(ids)))
        }

    def states(self, bot: str) -> Select[Any]:
        """Each row makes a Change."""
        return select(*self.table.c[Change._fields]).where(self.table.c.bot == bot)

    def revisions(
        self, connection: Connection, bot: str, id: str, request: PageRequest
    ) -> tuple[Sequence[Row[Any]], str]:
        """A page of an item's history, newest first, and the next page's token."""
        if self.history is None or self.find(connection, bot, id) is None:
            raise self.missing(id)
        query = select(self.history).filter_by(bot=bot, id=id)
        return page(connection, query, self.history.c.revision, request, descending=True, size_of=_size_of_text)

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
                record.internal = _state(row).internal if row else False
                record.internal |= self.internal_by_default and not (row and row.body)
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
        before, body = _state(row) if row else Change(id, None), record.body() if record else None
        change = before._replace(body=body, edited=True, imported=None, base=before.brought)
        self.store(write, [change._replace(was_internal=before.internal and not body)])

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
                {
                    **common,
                    "id": change.id,
                    # A document's passages follow from its text, and are the larger part of it.
                    "body": change.body and {name: one for name, one in change.body.items() if name != "passages"},
                    "source": "" if change.edited and change.imported != write.revision else change.source,
                    "created": write.time,
                }
                for change in changes
            ]
            write.connection.execute(insert(self.history), states)

    def pass_on_history(self, write: Write, new_ids: Mapping[str, str]) -> None:
        """For items whose ids have changed."""
        if self.history is not None:
            earlier = select(self.history).filter_by(bot=write.bot).where(self.history.c.revision < write.revision)
            for old, new in new_ids.items():
                states = write.connection.execute(earlier.filter_by(id=old))
                insert_new(write.connection, self.history, [state._asdict() | {"id": new} for state in states])

    def _check_etag(self, row: Row[Any] | None, id: str, etag: str) -> None:
        if etag and (row is None or etag != str(row.revision)):
            message = f"{self.noun.capitalize()} {shorten(id)} has changed since you read it. Read it again."
            raise ServiceError(StatusCode.ABORTED, message)


def _state(row: Row[Any]) -> Change:
    return Change(*(getattr(row, name) for name in Change._fields))


def _size_of_text(row: Row[Any]) -> int:
    return len((row.body or {}).get("text", ""))


ENTRIES = Part("entry", schema.entries, records.Record, records.to_proto, schema.entry_revisions)
DOCUMENTS = Part(
    "document", schema.documents, document_records.DocumentRecord, document_records.to_proto, schema.document_revisions
)
THREADS = Part("thread", schema.threads, thread_records.ThreadRecord, thread_records.to_proto, internal_by_default=True)
PAIRS = Part("pair", schema.pairs, thread_records.PairRecord, thread_records.pair_to_proto)
SYNONYMS = Part("group of synonyms", schema.synonyms, records.SynonymsRecord, records.synonyms_to_proto)
PARTS: tuple[Part[Any], ...] = (ENTRIES, DOCUMENTS, THREADS, PAIRS, SYNONYMS)


def part_named(name: str) -> Part[Any]:
    for part in PARTS:
        if name in (part.name, ""):
            return part
    raise invalid(f"A bot's content has no part {shorten(name)}.")
