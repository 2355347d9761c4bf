"""Puts a backup in place of a database that nothing is using, and keeps what was there."""

import shutil
import sqlite3
import tempfile
import zlib
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from grpc import StatusCode
from sqlalchemy import delete, exc, select, text

from dayi_runtime.errors import ServiceError, invalid, unavailable
from dayi_runtime.settings import Settings
from dayi_services.knowledge import schema
from dayi_services.knowledge.backups import ADMIN_DIGEST, DATABASE
from dayi_services.knowledge.backups.copying import copy_tables, count_content, sqlite_file
from dayi_services.knowledge.backups.saving import save
from dayi_services.knowledge.database import Database, is_unused, now, opening_lock, reason_of_failure, url_of
from dayi_services.knowledge.files.found import at
from dayi_services.knowledge.migrating import migrate

_SQLITE_MARK = b"SQLite format 3\0"
_OTHER_SESSIONS = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() "
    "AND application_name = current_setting('application_name')"
)


class Restored(NamedTuple):
    bots: list[str]
    counts: Counter[str]
    kept: Path | None  # what was replaced


def restore(settings: Settings, backup: Path) -> Restored:
    """All or nothing. The backup is checked and upgraded before anything is replaced."""
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    url = url_of(settings)
    file = Path(url.database or "").resolve() if url.get_backend_name() == "sqlite" else None
    with tempfile.TemporaryDirectory(prefix=".dayi-", dir=file.parent if file else settings.home) as folder:
        copy = Path(folder, DATABASE)
        admin_digest = _unpack(backup, copy)
        try:
            with at(str(backup)), sqlite_file(copy) as connection:
                present = [path.name for path in settings.releases.glob("*")]
                connection.execute(delete(schema.releases).where(schema.releases.c.id.not_in(present)))
                releases = set(connection.scalars(select(schema.releases.c.id)))
                bots, counts = list(connection.scalars(select(schema.bots.c.name))), count_content(connection)
            kept = _replace_file(settings, file, copy) if file else _replace_rows(settings, copy)
        except exc.DBAPIError as error:
            raise unavailable(f"Nothing was restored: {reason_of_failure(error)}.") from error
    for id in set(present) - releases:
        shutil.rmtree(settings.releases / id, ignore_errors=True)
    if admin_digest and not settings.admin_digest_file.exists():  # A home's own key may have replaced a leaked one.
        settings.admin_digest_file.write_bytes(admin_digest)
    return Restored(sorted(bots), counts, kept)


def _unpack(backup: Path, copy: Path) -> bytes:
    """Returns the admin key's digest, if there is one. A bare database will do too, as a restore sets one aside."""
    try:
        with backup.open("rb") as file:
            is_bare = file.read(len(_SQLITE_MARK)) == _SQLITE_MARK
        if is_bare:
            _copy_bare(backup, copy)
        admin_digest = b"" if is_bare else _unzip(backup, copy)
        with closing(sqlite3.connect(copy)) as connection:
            connection.execute("SELECT * FROM alembic_version").fetchall()  # A stranger would pass for an empty home.
            if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError
    except (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, sqlite3.DatabaseError) as error:
        raise invalid(f"{backup}: The file is damaged, or `dayi backup` did not write it.") from error
    return admin_digest


def _unzip(backup: Path, copy: Path) -> bytes:
    with ZipFile(backup) as archive:
        archive.extract(DATABASE, copy.parent)
        return archive.read(ADMIN_DIGEST) if ADMIN_DIGEST in archive.namelist() else b""


def _copy_bare(backup: Path, copy: Path) -> None:
    shutil.copyfile(backup, copy)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{backup}-wal", f"{copy}-wal")


def _replace_file(settings: Settings, file: Path, copy: Path) -> Path | None:
    """The old file is moved aside and not read, since it may be damaged, or of a newer Dayi."""
    with opening_lock(settings):
        if file.exists():
            _check_closed(file)
        kept = _aside(file.parent, ".sqlite")
        for suffix in ("", "-wal", "-shm"):  # A log that was left behind would be played into the new file.
            if (old := Path(f"{file}{suffix}")).exists():
                old.rename(f"{kept}{suffix}")
        copy.rename(file)
    return kept if kept.exists() else None


def _check_closed(file: Path) -> None:
    """With a write-ahead log, even an idle connection keeps others from locking the file."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise _in_use() from error


def _replace_rows(settings: Settings, copy: Path) -> Path | None:
    with closing(Database(settings)) as database, database.engine.begin() as target:
        migrate(target)  # Its lock keeps any other process from starting until this commits.
        if target.scalar(_OTHER_SESSIONS):
            raise _in_use()
        if kept := None if is_unused(target) else _aside(settings.home, ".zip"):
            with kept.open("wb") as output:
                save(settings, target, output, settings.home)
        with sqlite_file(copy) as source:
            copy_tables(source, target)
    return kept


def _aside(folder: Path, suffix: str) -> Path:
    return folder / f"before-restore-{now():%Y%m%d-%H%M%S-%f}{suffix}"


def _in_use() -> ServiceError:
    message = "Dayi is using the database, so nothing was restored. Stop every server and command first."
    return ServiceError(StatusCode.FAILED_PRECONDITION, message)
