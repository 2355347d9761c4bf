import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.entry_pb2 import Entry
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings
from dayi_services.knowledge import entries
from dayi_services.knowledge.changes import changes_since
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.importing import import_files
from dayi_services.knowledge.parts import ENTRIES
from dayi_services.knowledge.schema import metadata


@pytest.fixture
def database(home):
    return Database(Settings(home=home, database_url=None))


def load(database, files, bot="default", **options):
    """Each file is given as {id: answer}."""
    sheets = {
        name: "id,question,answer\n" + "".join(f"{id},About {id},{answer}\n" for id, answer in rows.items())
        for name, rows in files.items()
    }
    sent = [Source.of_bytes(f"{name}.csv", sheet.encode()) for name, sheet in sheets.items()]
    return import_files(database, pb.ImportFilesRequest(bot=bot, **options), sent)


def edit(database, id, answer):
    if answer is None:
        entries.delete_entry(database, pb.DeleteEntryRequest(bot="default", id=id))
    else:
        entry = Entry(id=id, question=f"About {id}", answer=answer)
        entries.put_entry(database, pb.PutEntryRequest(bot="default", entry=entry))


def stored(database, bot="default"):
    with database.read(bot) as connection:
        return {record.id: record.answer for record in ENTRIES.records(connection, bot)}


def test_a_changed_file_updates_and_retires_its_own_entries_only(database):
    load(database, {"one": {"a": "1", "b": "2", "c": "3"}, "two": {"x": "9"}})
    load(database, {"one": {"a": "other bot"}}, bot="second")
    before = database.revision()
    result = load(database, {"one": {"a": "1", "b": "new", "d": "4"}})
    assert (result.added, result.updated, result.retired) == (1, 1, 1)
    assert stored(database) == {"a": "1", "b": "new", "d": "4", "x": "9"}
    assert stored(database, "second") == {"a": "other bot"}
    [change] = changes_since(database, before, pb.WatchChangesRequest()).bots
    assert (sorted(entry.id for entry in change.entries), change.deleted_ids) == (["b", "d"], ["c"])
    history = entries.list_revisions(database, pb.ListEntryRevisionsRequest(bot="default", id="b")).revisions
    assert [(state.entry.answer, state.source) for state in history] == [("new", "one.csv"), ("2", "one.csv")]


def test_an_unchanged_file_leaves_edits_alone_unless_told_to_overwrite(database):
    load(database, {"one": {"a": "1", "b": "2"}})
    edit(database, "a", None)
    revision = database.revision()
    load(database, {"one": {"a": "1", "b": "2"}})
    assert database.revision() == revision
    load(database, {"one": {"b": "2", "a": "1"}})
    assert stored(database) == {"b": "2"}
    load(database, {"one": {"a": "1", "b": "2"}}, overwrite=True)
    assert stored(database) == {"a": "1", "b": "2"}


@pytest.mark.parametrize(
    ("by_hand", "again", "cause", "kept", "overwritten"),
    [
        (("a", "mine"), {"one": {"a": "2", "n": "5"}}, "was edited by hand", {"a": "mine"}, {"a": "2"}),
        (("a", "mine"), {"one": {"n": "5"}}, "was edited by hand", {"a": "mine"}, {}),
        (("a", None), {"one": {"a": "2", "n": "5"}}, "was deleted by hand", {}, {"a": "2"}),
        (
            ("h", "mine"),
            {"two": {"h": "7", "n": "5"}},
            "was made by hand",
            {"a": "1", "h": "mine"},
            {"a": "1", "h": "7"},
        ),
        (None, {"two": {"n": "5", "a": "7"}}, "came from one.csv", {"a": "1"}, {"a": "7"}),
    ],
)
def test_a_conflict_stops_the_whole_import_until_an_option_settles_it(
    database, by_hand, again, cause, kept, overwritten
):
    load(database, {"one": {"a": "1"}})
    if by_hand:
        edit(database, *by_hand)
    before = stored(database), database.revision()
    with pytest.raises(ServiceError, match=f"{cause}.*--overwrite.*--keep-existing"):
        load(database, again)
    assert (stored(database), database.revision()) == before
    load(database, again, keep_existing=True)
    assert stored(database) == kept | {"n": "5"}
    load(database, again, overwrite=True)
    assert stored(database) == overwritten | {"n": "5"}


def test_a_file_that_has_caught_up_with_an_edit_owns_the_entry_again(database):
    load(database, {"one": {"a": "1"}})
    edit(database, "a", "2")
    load(database, {"one": {"a": "2"}})
    load(database, {"one": {"a": "3"}})
    assert stored(database) == {"a": "3"}


def test_an_entry_can_move_between_files_that_are_imported_together(database):
    load(database, {"one": {"a": "1", "b": "2"}, "two": {"c": "3"}})
    load(database, {"two": {"b": "2", "c": "3"}, "one": {"a": "1"}})
    load(database, {"one": {"a": "new"}})
    assert stored(database) == {"a": "new", "b": "2", "c": "3"}


@pytest.mark.parametrize("second", [{"b": ""}, {"a": "2"}])
def test_one_bad_file_keeps_the_good_one_out_too(database, second):
    with pytest.raises(ServiceError, match=r"two\.csv, row 2"):
        load(database, {"one": {"a": "1"}, "two": second})
    assert stored(database) == {}


def test_a_phrasing_that_entries_share_is_reported(database):
    sheet = pb.File(name="a.csv", content=b"id,question,answer\na,Help me!,1\nb,help me,2")
    result = import_files(database, pb.ImportFilesRequest(bot="default"), [Source.of_bytes(sheet.name, sheet.content)])
    assert result.notes == ["Entries 'a', 'b' share the phrasing 'Help me!'."]


def test_the_migrations_build_the_schema(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_later_version_is_refused(database, home):
    with database.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(ServiceError, match="newer Dayi"):
        Database(Settings(home=home, database_url=None))


def test_a_database_from_before_documents_opens_whole(home):
    home.mkdir()
    with create_engine(f"sqlite:///{home}/dayi.sqlite").begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "dayi_services.knowledge:migrations")
        command.upgrade(config, "0001")
        connection.exec_driver_sql("""INSERT INTO entries VALUES ('default', 'a', 1, '{"answer": "A"}', '', 1)""")
        connection.exec_driver_sql("INSERT INTO releases VALUES ('default', 1, 'r', '', 'blend', '', '2027-01-01')")
    [change] = changes_since(Database(Settings(home=home, database_url=None)), 0, pb.WatchChangesRequest()).bots
    assert (change.entries[0].answer, change.release.id) == ("A", "r")
