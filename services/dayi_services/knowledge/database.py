"""Opens SQLite or PostgreSQL, and hands out transactions."""

import logging
import re
import sqlite3
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, insert, make_url, select, update

from dayi_runtime.errors import invalid, no_such_bot, shorten, too_large, unavailable
from dayi_runtime.settings import Settings
from dayi_services.knowledge.migrating import migrate
from dayi_services.knowledge.schema import bots, clock

_BOT_NAME = re.compile(r"\w[\w.-]{0,63}")
# For libpq, unless the URL has its own. Without them, a server that has vanished is waited on for minutes.
_PATIENCE = {"connect_timeout": "3", "tcp_user_timeout": "10000", "keepalives_idle": "5", "keepalives_interval": "2"}
_NAME = {"application_name": "dayi"}  # by which `dayi restore` tells that the database is in use
_ROW_TOO_LARGE = "54000"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Write:
    """One transaction that changes one bot."""

    connection: Connection
    bot: str
    revision: int
    time: datetime


class Database:
    def __init__(self, settings: Settings) -> None:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._is_failing = False
        try:
            self.engine = self._reader = open_engine(url_of(settings))
            self.close = weakref.finalize(self, close_engine, self.engine)  # At the latest, when the process ends.
            with opening_lock(settings), self.engine.begin() as connection:
                migrate(connection)
        except exc.DBAPIError as error:
            raise unavailable(f"Cannot open the database: {reason_of_failure(error)}.") from error
        if self.engine.dialect.name == "postgresql":  # By default, each statement would see a different revision.
            self._reader = self.engine.execution_options(isolation_level="REPEATABLE READ")

    @contextmanager
    def read(self, bot: str | None = None) -> Iterator[Connection]:
        """With a name, the bot must exist."""
        with self._transaction(self._reader) as connection:
            if bot is not None and not connection.scalar(select(bots.c.revision).where(bots.c.name == bot)):
                raise no_such_bot(bot)
            yield connection

    @contextmanager
    def write(self, bot: str, create: bool = False) -> Iterator[Write]:
        with self.aside() as connection:
            advance = update(clock).values(revision=clock.c.revision + 1).returning(clock.c.revision)
            revision = connection.execute(advance).scalar_one()
            if not connection.execute(update(bots).where(bots.c.name == bot).values(revision=revision)).rowcount:
                if not create:
                    raise no_such_bot(bot)
                if not _BOT_NAME.fullmatch(bot):
                    raise invalid(f"{shorten(bot)} cannot name a bot. Use up to 64 letters, digits, '_', '-' and '.'.")
                connection.execute(insert(bots).values(name=bot, revision=revision))
            yield Write(connection, bot, revision, now())

    @contextmanager
    def turn(self) -> Iterator[Connection]:
        """Takes its turn among the writes, but no revision."""
        with self.aside() as connection:
            connection.execute(update(clock).values(revision=clock.c.revision))
            yield connection

    @contextmanager
    def aside(self) -> Iterator[Connection]:
        """For what nobody follows. Its first statement must write, or SQLite will not wait for other writers."""
        with self._transaction(self.engine) as connection:
            yield connection

    def revision(self) -> int:
        with self.read() as connection:
            return current_revision(connection)

    @contextmanager
    def _transaction(self, engine: Engine) -> Iterator[Connection]:
        try:
            with engine.begin() as connection:
                yield connection
            self._is_failing = False
        except exc.DataError as error:
            raise invalid("A name or an id cannot hold the NUL character.") from error
        except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
            if getattr(getattr(error, "orig", None), "sqlstate", None) == _ROW_TOO_LARGE:
                raise too_large("An id or a file's path is too long for PostgreSQL to index.") from error
            if not self._is_failing:
                self._is_failing = True
                _log.warning("The database has failed: %s", reason_of_failure(error))
            raise unavailable("The database cannot be used just now. The server's log says why.") from error


def now() -> datetime:
    """In UTC, as the tables hold it."""
    return datetime.now(UTC).replace(tzinfo=None)


def current_revision(connection: Connection) -> int:
    return int(connection.execute(select(clock.c.revision)).scalar_one())


def is_unused(connection: Connection) -> bool:
    """Nothing has been written since it was made."""
    return current_revision(connection) == 1


def insert_new(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Skips a row whose key is there."""
    if rows:
        connection.execute(_dialect_insert(connection, table).on_conflict_do_nothing(), rows)


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        statement = _dialect_insert(connection, table)
        rest = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
        connection.execute(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest), rows)


def _dialect_insert(connection: Connection, table: Table) -> Any:
    return import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)


def opening_lock(settings: Settings) -> FileLock:
    """No process of this home opens the database while another holds it."""
    return FileLock(settings.home / "migration.lock")


def url_of(settings: Settings) -> URL:
    given = settings.database_url and settings.database_url.get_secret_value()
    try:
        url = make_url(given or sqlite_url(settings.home / "dayi.sqlite"))
    except exc.ArgumentError, ValueError:
        url = URL.create("")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg", query=_PATIENCE | _NAME | dict(url.query))
    if url.get_backend_name() != "sqlite":
        raise invalid("DAYI_DATABASE_URL: Give it as postgresql://user:password@host/database, or as sqlite:///path.")
    return url


def sqlite_url(file: Path) -> URL:
    return URL.create("sqlite", database=str(file))


def open_engine(url: URL) -> Engine:
    if url.get_backend_name() == "postgresql":
        return create_engine(url, hide_parameters=True, pool_pre_ping=True, pool_timeout=5, max_overflow=15)
    engine = create_engine(url, hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def close_engine(engine: Engine) -> None:
    """Leaves every edit in SQLite's main file, even where another process keeps the write-ahead log open."""
    if engine.dialect.name == "sqlite":
        with suppress(sqlite3.Error, exc.SQLAlchemyError), closing(engine.raw_connection()) as connection:
            connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    engine.dispose()


def _configure_sqlite(connection: Any, _: object) -> None:
    # The driver's own BEGIN leaves reads and schema changes outside the transaction.
    connection.isolation_level = None
    for pragma in ("busy_timeout=60000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def reason_of_failure(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]
