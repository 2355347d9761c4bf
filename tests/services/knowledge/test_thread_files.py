import json
import tracemalloc
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings
from dayi_services.knowledge import bots, threads
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.dates import Dates
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.importing import import_files

KETTLE = {
    "id": "7",
    "question": "Why does my kettle hum?",
    "body": "It began on Monday.",
    "date": "2024-03-15T09:00:00",
    "answers": [
        {
            "id": "8",
            "text": "Descale it.",
            "author": "u1",
            "votes": 1200,
            "accepted": True,
            "date": "2024-03-15T10:00:00",
        },
        {"id": "9", "text": "Mine too, sadly.", "author": "u2", "votes": -1, "date": "2024-04-02T00:00:00"},
    ],
}
LIDS = {"id": "10", "question": "Do you sell lids?"}
TABLE = """thread_id,question,body,date,answer_id,answer,author,votes,accepted,answer_date
7,Why does my kettle hum?,It began on Monday.,2024-03-15 09:00,8,Descale it.,u1,"1,200",TRUE,2024-03-15 10:00
10,Do you sell lids?,,,,,,,,
7,,,,9,"Mine too, sadly.",u2,-1,,2024-04-02
"""


@pytest.fixture
def database(home):
    return Database(Settings(home=home, database_url=None))


def load(database, files, bot="default", **options):
    sources = [Source.of_bytes(name, text.encode() if isinstance(text, str) else text) for name, text in files.items()]
    return import_files(database, pb.ImportFilesRequest(bot=bot, **options), sources)


def lines(*items):
    return "".join(json.dumps(item) + "\n" for item in items)


def exported(database, bot="default"):
    return b"".join(piece.content for piece in bots.export(database, pb.ExportBotRequest(bot=bot, format="jsonl")))


def stored(database, bot="default"):
    return {item.pop("id"): item for item in map(json.loads, exported(database, bot).splitlines())}


def dump(root, *rows):
    written = (" ".join(f"{name}={quoteattr(str(value))}" for name, value in row.items()) for row in rows)
    return (
        f'\ufeff<?xml version="1.0" encoding="utf-8"?>\n<{root}>\n'
        + "".join(f"<row {row} />\n" for row in written)
        + f"</{root}>"
    )


POSTS = dump(
    "posts",
    {
        "Id": 1,
        "PostTypeId": 1,
        "Title": "Which pot?",
        "AcceptedAnswerId": 4,
        "Tags": "<pots><clay>",
        "Body": "<p>Hi</p>",
    },
    {"Id": 2, "PostTypeId": 1, "Title": "What pot is best?"},
    {"Id": 3, "PostTypeId": 5, "Body": "A tag wiki"},
    {
        "Id": 4,
        "PostTypeId": 2,
        "ParentId": 1,
        "OwnerUserId": 5,
        "Score": 3,
        "Body": "<p>Use <b>clay</b> &amp;\n<del>tin</del>glass:</p>"
        "<ol><li>Rinse</li><li>Fill</li></ol><pre>a &lt; b\n  c</pre>",
    },
    {"Id": 6, "PostTypeId": 2, "ParentId": 99, "Body": "Its question was deleted."},
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("forum.csv", TABLE),
        ("forum.tsv", TABLE.replace(",", "\t").replace("1\t200", "1200").replace("too\t", "too,").encode("utf-16")),
        ("forum.csv", "Our forum\n\n" + TABLE.replace("2024-03-15", "15/03/2024").replace("2024-04-02", "02/04/2024")),
        (
            "forum.csv",
            TABLE.replace("2024-03-15", "3/15/2024").replace("2024-04-02", "2024年4月2日").replace("TRUE", "是"),
        ),
        (
            "forum.jsonl",
            lines(KETTLE | {"id": 7, "date": 1710493200, "views": 3}, LIDS | {"body": None, "answers": None}),
        ),
    ],
)
def test_an_archive_saved_another_way_gives_the_same_threads(database, name, content):
    load(database, {"clean.jsonl": lines(KETTLE, LIDS)}, "clean")
    result = load(database, {name: content})
    assert (result.threads, result.entries, result.internal) == (2, 0, 2)
    assert stored(database) == stored(database, "clean")
    assert stored(database)["7"]["answers"] == KETTLE["answers"]


def test_a_dump_is_public_and_has_its_names_and_duplicates(database):
    folder = "tea.stackexchange.com"
    links = dump(
        "postlinks", *({"Id": 1, "PostId": 2, "RelatedPostId": id, "LinkTypeId": kind} for id, kind in ((1, 3), (8, 1)))
    )
    users = dump("users", {"Id": 5, "DisplayName": "Potter"})
    result = load(
        database, {f"{folder}/Posts.xml": POSTS, f"{folder}/PostLinks.xml": links, f"{folder}/Users.xml": users}
    )
    assert (result.threads, result.internal) == (2, 0)
    assert "skipped: 1" in result.notes[0]
    first, second = stored(database).values()
    assert (first["tags"], second["duplicate_of"]) == ({"clay": "", "pots": ""}, ["1"])
    assert first["answers"] == [
        {
            "id": "4",
            "text": "Use clay & glass:\n\n1. Rinse\n2. Fill\n\n```\na < b\n  c\n```",
            "author": "5",
            "author_name": "Potter",
            "votes": 3,
            "accepted": True,
            "url": f"https://{folder}/a/4",
        }
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("Posts.xml", POSTS[:-40], r"Posts.xml, line 7: The file is cut short"),
        ("Posts.xml", POSTS.replace('Title="What pot is best?"', ""), "line 4: The row has no Title"),
        ("Posts.xml", POSTS.replace('Score="3"', 'Score="many"'), "line 6: The votes, 'many'"),
        ("Posts.xml", POSTS.replace('Id="2"', 'Id="1"'), "line 4: thread '1' is also at Posts.xml, line 3"),
        ("Posts.xml", '<!DOCTYPE posts [<!ENTITY a "b">]><posts/>', "no DOCTYPE"),
        ("sitemap.xml", "<urlset/>", "not from a Stack Exchange dump"),
        ("Users.xml", dump("users"), "together with its Posts.xml"),
        ("forum.jsonl", lines(LIDS, KETTLE)[:-30], "line 2: This is not one whole JSON object"),
        ("forum.jsonl", lines(LIDS, {"body": "?"}), "line 2: This is not a thread: .*`question`"),
        ("forum.jsonl", lines(LIDS | {"date": "01/02/2024"}), "line 1: The date '01/02/2024' may have its day or"),
        ("forum.jsonl", lines(LIDS | {"url": "javascript:alert(1)"}), "line 1: The url"),
        ("forum.csv", TABLE.replace("TRUE", "perhaps"), "row 2: 'perhaps' is neither yes nor no"),
        ("forum.csv", TABLE.replace("7,,", "7,Another?,"), "row 4: The thread '7' has another question in row 2"),
        ("pairs.csv", "a,b,duplicate\nx,y,1\nx,z,\n", "row 3: The pair has no label"),
    ],
)
def test_a_bad_file_is_named_with_its_place_and_changes_nothing(database, name, content, message):
    load(database, {"forum.jsonl": lines(KETTLE)})
    before = database.revision(), stored(database)
    with pytest.raises(ServiceError, match=message):
        load(database, {"good.jsonl": lines({"question": "New?"}), name: content})
    assert (database.revision(), stored(database)) == before


def test_importing_again_updates_retires_and_keeps_the_choice_of_who_is_told(database):
    load(database, {"forum.jsonl": lines(KETTLE, LIDS)}, internal=False)
    again = load(database, {"forum.jsonl": lines(KETTLE, LIDS)})
    assert (again.threads, again.internal, again.updated) == (2, 0, 0)
    changed = load(
        database, {"forum.jsonl": lines(LIDS | {"body": "Red ones"}, {"question": "Hi?"}, {"question": "Hi?"})}
    )
    assert (changed.added, changed.updated, changed.retired, changed.internal) == (2, 1, 1, 0)

    load(database, {"staff.csv": "question,answer\nDoor code?,4411"}, "staff", internal=True)
    load(database, {"staff.csv": "question,answer\nDoor code?,5522"}, "staff")
    assert [entry["internal"] for entry in stored(database, "staff").values()] == [True]
    [table] = bots.export(database, pb.ExportBotRequest(bot="staff", format="csv"))
    assert load(database, {"copy.csv": table.content}, "copy").internal == 1


def test_an_export_imports_back_unchanged(database):
    load(
        database,
        {"forum.csv": TABLE.replace("\n7,", "\n77,"), "Posts.xml": POSTS, "pairs.csv": "a,b,duplicate\nx,y,1\nx,y,1"},
    )
    result = load(database, {"all.jsonl": exported(database)}, "copy")
    assert (result.threads, result.internal, result.pairs) == (4, 2, 2)
    assert exported(database, "copy") == exported(database)


def test_changes_are_read_in_pieces_without_the_long_texts(database):
    many = [KETTLE | {"id": str(id), "body": "It hums. " * 100} for id in range(1_100)]
    first = load(database, {"forum.jsonl": lines(*many)}).revision
    last = load(database, {"forum.jsonl": lines(*many[1:])}).revision

    def read(after):
        request = pb.ReadThreadChangesRequest(bot="default", after_revision=after, last_revision=last)
        return list(threads.read_changes(database, request))

    found = [thread for piece in read(0) for thread in piece.threads]
    assert sorted(int(thread.id) for thread in found) == list(range(1, 1_100))
    assert (len(found[0].body), found[0].answers[0].text, found[0].answers[0].votes) == (600, "", 1200)
    assert [(list(piece.threads), piece.deleted_ids) for piece in read(first)] == [([], ["0"])]


def test_memory_does_not_grow_with_a_dump(database, tmp_path):
    def peak(count):
        rows = ({"Id": id, "PostTypeId": 1, "Title": "Why?", "Body": "word " * 400} for id in range(count))
        (path := tmp_path / "Posts.xml").write_text(dump("posts", *rows), "utf-8")
        tracemalloc.start()
        try:
            import_files(database, pb.ImportFilesRequest(bot=f"of{count}"), [Source.of_path(path)])
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(6_000) < 1.3 * peak(2_000)


@given(st.datetimes(), st.sampled_from(["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M:%S", "%b %d, %Y %I:%M:%S %p"]))
def test_a_date_reads_back_whatever_its_spelling(moment, spelling):
    moment = moment.replace(year=2000 + moment.year % 8 * 4, microsecond=0)
    assert Dates().read(moment.strftime(spelling)) == moment.isoformat()


@given(st.text("0123456789/-.: T+年月日Zap", max_size=25))
def test_any_other_date_is_read_or_refused_clearly(text):
    try:
        assert len(Dates().read(text)) in (0, 19)
    except ServiceError as error:
        assert "2024-01-31" in error.details()
