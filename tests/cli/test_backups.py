import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import JSON, MetaData, Text, cast, select

from dayi_cli.backups import backup
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings
from dayi_services.knowledge import migrating, schema
from dayi_services.knowledge.backups import copying
from dayi_services.knowledge.backups.restoring import restore
from dayi_services.knowledge.database import Database, open_engine, sqlite_url
from dayi_services.knowledge.parts import ENTRIES
from dayi_services.knowledge.records import Record
from product import Server, dayi, dayi_json
from upgrade import old_home
from upgrade.old_home import AS_IT_WAS, KEYS


def rows_of(settings):
    """Of every table that the database has, except the releases, whose files are not in a backup."""
    with closing(Database(settings)) as database, database.read() as connection:
        (found := MetaData()).reflect(connection)
        return {
            name: set(connection.execute(select(*(cast(c, Text) if isinstance(c.type, JSON) else c for c in table.c))))
            for name, table in found.tables.items()
            if name != "releases"
        }


def put(settings, id, answer="Yes."):
    with closing(Database(settings)) as database:
        ENTRIES.put(database, "default", Record(id, f"{id}?", answer), "")


@pytest.fixture
def back_up(monkeypatch, tmp_path):
    def back_up(settings):
        monkeypatch.setenv("DAYI_HOME", str(settings.home))
        monkeypatch.setenv(
            "DAYI_DATABASE_URL", settings.database_url.get_secret_value() if settings.database_url else ""
        )
        backup(file := tmp_path / f"{settings.home.name}.zip", as_json=True)
        monkeypatch.undo()
        return file

    return back_up


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.cluster)])
def new_home(request, tmp_path):
    def new_home(name):
        is_sqlite = request.param == "sqlite"
        url = None if is_sqlite else request.getfixturevalue("postgres").new_database()
        return Settings(home=tmp_path / name, database_url=url)

    return new_home


def test_a_backup_of_a_running_server_restores_whole_and_a_clean_stop_leaves_one_file(home, tmp_path):
    file, other = tmp_path / "backup", tmp_path / "other"
    with Server(old_home.unpack(home), **AS_IT_WAS) as server:
        assert dayi_json(home, "backup", file)["entries"] == 6
        with pytest.raises(ServiceError, match="Stop every server"):
            restore(Settings(home=home), file)
        assert server.call("PUT", "/v1/bots/wholesale", {"title": "The last edit"}, key=KEYS["admin"])[0] == 200
    with closing(sqlite3.connect(shutil.copy(home / "dayi.sqlite", tmp_path))) as alone:
        assert "The last edit" in str(alone.execute("SELECT settings FROM bots").fetchall())

    for release in (home / "releases").iterdir():  # To save time, only the documents' is left to be trained again.
        if not any(release.glob("passages*")):
            shutil.copytree(release, other / "releases" / release.name)
    assert dayi_json(other, "restore", file)["bots"] == ["default", "wholesale"]
    assert any(other.glob("releases/*/passages*"))
    with Server(other, **AS_IT_WAS) as server:
        old_home.check_content(server, "default")
        old_home.check_settings_keys_and_history(server)
        old_home.check_answers(server, "default", "site")


def test_every_row_comes_back_within_and_across_databases(new_home, back_up, home, tmp_path):
    first, second, third = Settings(home=old_home.unpack(home)), new_home("second"), Settings(home=tmp_path / "third")
    put(first, "odd", "A NUL: \0, and 😀.")
    restore(second, back_up(first))
    put(second, "later")  # Its revisions go on from the backup's.
    put(first, "later")
    assert rows_of(second)["entries"] == rows_of(first)["entries"]
    restore(second, back_up(first))
    restore(third, back_up(second))
    assert rows_of(first) == rows_of(second) == rows_of(third)


def test_a_restore_waits_for_others_to_stop_and_keeps_what_it_replaces(new_home, back_up):
    put(settings := new_home("home"), "before")
    file, backed_up = back_up(settings), rows_of(settings)
    put(settings, "after")
    replaced = rows_of(settings)
    with closing(Database(settings)), pytest.raises(ServiceError, match="Stop every server"):
        restore(settings, file)
    assert rows_of(settings) == replaced
    kept = restore(settings, file).kept
    assert rows_of(settings) == backed_up
    restore(settings, kept)
    assert rows_of(settings) == replaced


def test_a_backup_whose_log_could_not_be_written_back_fails(home, back_up, monkeypatch):
    put(settings := Settings(home=home), "hours")
    left_open = []
    monkeypatch.setattr(copying, "close_engine", left_open.append)  # which leaves the log, as a full disk does
    with pytest.raises(ServiceError, match="disk full"):
        back_up(settings)


def test_a_damaged_database_can_be_restored_over(home, back_up):
    put(settings := Settings(home=home), "hours")
    file, rows = back_up(settings), rows_of(settings)
    (home / "dayi.sqlite").write_bytes(b"damaged" * 1_000)
    assert restore(settings, file).kept.read_bytes().startswith(b"damaged")
    assert rows_of(settings) == rows


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-100], lambda data: data[:900] + b"oops" + data[904:], lambda _: b"", lambda _: b"{}\n"],
)
def test_a_damaged_backup_replaces_nothing(home, back_up, damage):
    put(settings := Settings(home=home), "hours")
    file, rows = back_up(settings), rows_of(settings)
    file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(ServiceError, match="damaged"):
        restore(settings, file)
    assert rows_of(settings) == rows


def test_a_database_that_holds_none_of_dayis_tables_is_no_backup(home, tmp_path):
    with pytest.raises(ServiceError, match="did not write it"):  # All that it held is in its write-ahead log.
        restore(Settings(home=home), Path(shutil.copy(old_home.unpack(tmp_path / "old") / "dayi.sqlite", tmp_path)))
    assert restore(Settings(home=home), tmp_path / "old" / "dayi.sqlite").counts["entries"] == 6


def backup_of_the_first_schema(folder, *statements):
    engine = open_engine(sqlite_url(folder / "first.sqlite"))
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(migrating._MIGRATIONS))
        command.upgrade(config, "0001")
        for statement in statements:
            connection.exec_driver_sql(statement)
    engine.dispose()
    with ZipFile(folder / "first.zip", "w") as archive:
        archive.write(folder / "first.sqlite", "dayi.sqlite")
    return folder / "first.zip"


def test_a_backup_of_an_older_schema_is_upgraded(new_home, tmp_path):
    entry = """INSERT INTO entries VALUES ('default', 'a', 1, '{"question": "A?", "answer": "Yes."}', '', 1)"""
    restore(settings := new_home("home"), backup_of_the_first_schema(tmp_path, entry))
    with closing(Database(settings)) as database:
        assert ENTRIES.get(database, "default", "a").answer == "Yes."


def test_one_of_a_newer_schema_is_refused(home, tmp_path):
    file = backup_of_the_first_schema(tmp_path, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(ServiceError, match="newer Dayi"):
        restore(Settings(home=home), file)
    assert not (home / "dayi.sqlite").exists()


def test_neither_way_holds_the_database_in_memory(new_home, back_up):
    with closing(Database(settings := new_home("large"))) as database, database.write("default") as write:
        row = {"bot": "default", "revision": 2, "body": {"text": "tea " * 25_000}, "source": "", "edited": False}
        write.connection.execute(schema.documents.insert(), [row | {"id": str(number)} for number in range(400)])
    other = new_home("other")
    tracemalloc.start()
    try:
        assert restore(other, back_up(settings)).counts["documents"] == 400
        assert tracemalloc.get_traced_memory()[1] < 20_000_000  # of 40 MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("arguments", [("export", "last.jsonl"), ("backup", "last.zip")])
def test_an_empty_home_does_not_overwrite_the_last_copy(home, tmp_path, arguments):
    (file := tmp_path / arguments[1]).write_text("precious")
    done = dayi(home, arguments[0], file)
    assert (done.returncode, file.read_text()) == (1, "precious") and "DAYI_HOME" in done.stderr
