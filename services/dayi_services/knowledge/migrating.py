"""Brings the schema up to date."""

from pathlib import Path

from grpc import StatusCode
from sqlalchemy import Connection, func, inspect, select, text

from dayi_runtime.errors import ServiceError

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK = 0x64617969  # "dayi"


def migrate(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":  # Replicas start together, and need not share a disk.
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    if _is_current(connection):
        return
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


def _is_current(connection: Connection) -> bool:
    """Spares each start the import of Alembic. A migration's file name starts with its revision."""
    if not inspect(connection).has_table("alembic_version"):
        return False
    newest = max(path.name for path in _MIGRATIONS.glob("versions/[0-9]*.py")).partition("_")[0]
    return bool(connection.scalar(text("SELECT version_num FROM alembic_version")) == newest)
