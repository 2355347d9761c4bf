"""A database from before edits were merged gets what merging needs, from what it does hold."""

import hashlib
from datetime import datetime

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, insert, null

from dayi_runtime.settings import Settings
from dayi_services.knowledge.database import Database
from services.knowledge.owner import Owner, sheet

FILES = {
    "faq.csv": sheet(("hours", "When?", "8 to 4."), ("door", "Code?", "5522")),
    "staff/en/pay.md": "Wages are paid on Fridays.",
    "staff/en/new.md": "The alarm is behind the till.",
    "gone.md": "Deleted by hand.",
    "forum.jsonl": '{"id": "t", "question": "Why?"}',
}


def write_old_database(url, folder):
    def item(id, body, name, edited=True):
        return {"id": id, "revision": 3, "body": body or null(), "source": str(folder / name), "edited": edited}

    def state(id, revision, body, name=""):
        return {"id": id, "revision": revision, "body": body or null(), "source": name, "created": datetime(2027, 1, 1)}

    def source(name, internal=None):
        stamp = f"2 {internal}  {hashlib.sha256(FILES[name].encode()).hexdigest()}"
        return {"name": str(folder / name), "digest": "0", "stamp": stamp * (name != "faq.csv"), "internal": internal}

    hours, door = {"question": "When?", "answer": "9 to 5."}, {"question": "Code?", "answer": "4411", "internal": True}
    taught, page = (
        hours | {"phrasings": ["opening times"]},
        {"text": "By hand.", "passages": [{"text": "By hand.", "runs": [0, 0, 8]}]},
    )
    rows = {
        "entries": [item("hours", taught, "faq.csv"), item("door", None, "faq.csv", edited=False)],
        "entry_revisions": [
            *(state("hours", 2, hours, "faq.csv"), state("hours", 3, taught)),
            *(state("door", 2, door, "faq.csv"), state("door", 3, None, "faq.csv")),
        ],
        "documents": [
            item("en/pay.md", page | {"internal": True}, "staff/en/pay.md"),
            item("gone.md", None, "gone.md"),
        ],
        "threads": [item("t", {"question": "Why?"}, "forum.jsonl")],
        "sources": [
            source("faq.csv"),
            source("staff/en/pay.md", internal=True),
            source("forum.jsonl"),
            source("gone.md"),
        ],
    }
    with (engine := create_engine(url.replace("postgresql:", "postgresql+psycopg:"))).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "dayi_services.knowledge:migrations")
        command.upgrade(config, "0006")
        connection.exec_driver_sql("UPDATE clock SET revision = 3")
        (metadata := MetaData()).reflect(connection)
        for table, listed in rows.items():
            for row in listed:
                connection.execute(insert(metadata.tables[table]).values(bot="default", **row))
    engine.dispose()


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.cluster)])
def test_earlier_edits_are_merged_and_what_was_internal_stays_so(request, tmp_path, kind):
    url = f"sqlite:///{tmp_path}/old.sqlite" if kind == "sqlite" else request.getfixturevalue(kind).new_database()
    write_old_database(url, folder := tmp_path / "files")
    owner = Owner(Database(Settings(home=tmp_path / "home", database_url=url)), folder)
    owner.write(FILES)
    assert owner.load(*FILES).still_deleted == 1
    items = owner.items()
    assert (items["hours"]["answer"], items["hours"]["phrasings"]) == ("8 to 4.", ["opening times"])
    assert (items.keys() - owner.public(), owner.public()) == ({"door", "en/pay.md", "new.md"}, {"hours", "t"})
    assert items["en/pay.md"]["text"] == owner.document_history("en/pay.md").revisions[-1].document.text == "By hand."
