"""Opens the database, brings its schema up to date, and hands out transactions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock
from grpc import StatusCode
from sqlalchemy import URL, Connection, create_engine, event, exc, insert, inspect, select, text, update

from dayi_runtime.errors import ServiceError, invalid, no_such_bot, shorten
from dayi_runtime.settings import Settings
from dayi_services.knowledge.schema import bots, clock

_BOT_NAME = re.compile(r"\w[\w.-]{0,63}")
_MIGRATIONS = Path(__file__).with_name("migrations")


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
        url = settings.database_url or URL.create("sqlite", database=str(settings.home / "dayi.sqlite"))
        try:
            self.engine = create_engine(url)
            if self.engine.dialect.name == "sqlite":
                event.listen(self.engine, "connect", _configure_sqlite)
                event.listen(self.engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
            with FileLock(settings.home / "migration.lock"), self.engine.begin() as connection:
                if not _is_current(connection):
                    _migrate(connection)
        except (exc.SQLAlchemyError, ImportError) as error:
            message = f"Cannot open the database: {getattr(error, 'orig', error)}."
            raise ServiceError(StatusCode.UNAVAILABLE, message) from error

    @contextmanager
    def read(self, bot: str | None = None) -> Iterator[Connection]:
        """With a name, the bot must exist."""
        with self.engine.begin() as connection:
            if bot is not None and not connection.scalar(select(bots.c.revision).where(bots.c.name == bot)):
                raise no_such_bot(bot)
            yield connection

    @contextmanager
    def write(self, bot: str, create: bool = False) -> Iterator[Write]:
        with self.engine.begin() as connection:
            advance = update(clock).values(revision=clock.c.revision + 1).returning(clock.c.revision)
            revision = connection.execute(advance).scalar_one()
            if not connection.execute(update(bots).where(bots.c.name == bot).values(revision=revision)).rowcount:
                if not create:
                    raise no_such_bot(bot)
                if not _BOT_NAME.fullmatch(bot):
                    raise invalid(f"{shorten(bot)} cannot name a bot. Use up to 64 letters, digits, '_', '-' and '.'.")
                connection.execute(insert(bots).values(name=bot, revision=revision))
            yield Write(connection, bot, revision, datetime.now(UTC).replace(tzinfo=None))

    def revision(self) -> int:
        with self.read() as connection:
            return current_revision(connection)


def current_revision(connection: Connection) -> int:
    return int(connection.execute(select(clock.c.revision)).scalar_one())


def _configure_sqlite(connection: Any, _: object) -> None:
    # The driver's own BEGIN leaves reads and schema changes outside the transaction.
    connection.isolation_level = None
    for pragma in ("busy_timeout=60000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _is_current(connection: Connection) -> bool:
    """Spares each start the import of Alembic. A migration's file name starts with its revision."""
    if not inspect(connection).has_table("alembic_version"):
        return False
    newest = max(path.name for path in _MIGRATIONS.glob("versions/[0-9]*.py")).partition("_")[0]
    return bool(connection.scalar(text("SELECT version_num FROM alembic_version")) == newest)


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        message = "The database was written by a newer Dayi. Upgrade to open it."
        raise ServiceError(StatusCode.FAILED_PRECONDITION, message) from error
