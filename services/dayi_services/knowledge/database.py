"""Opens the database, brings its schema up to date, and hands out transactions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock
from grpc import StatusCode
from sqlalchemy import URL, Connection, create_engine, event, exc, insert, select, update

from dayi_runtime.errors import ServiceError, invalid, no_such_bot, shorten
from dayi_runtime.settings import Settings
from dayi_services.knowledge.schema import bots, clock

_BOT_NAME = re.compile(r"\w[\w.-]{0,63}")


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
                _migrate(connection)
        except CommandError as error:
            message = f"The database in {settings.home} was written by a newer Dayi. Upgrade to open it."
            raise ServiceError(StatusCode.FAILED_PRECONDITION, message) from error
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


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
