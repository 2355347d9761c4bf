"""Edits by hand outlast a file's changes, its renames and Dayi's upgrades, and the plan says what will happen."""

import pytest

from dayi.v1 import knowledge_pb2 as pb
from dayi_cli.importing import Import
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge import entries, importing
from dayi_services.knowledge.files import formats
from dayi_services.knowledge.merging import merge
from services.knowledge.owner import Owner, sheet

HOURS, PARK = ("hours", "When are you open?", "From nine to five, daily."), ("park", "Where can I park?", "Behind.")
PAGE = "# Returns\n\nReturns close after 14 days. Keep the receipt. Bring the box.\n"
FAQ_PAGE = "# FAQ\n\n## When are you open?\n\nFrom 9 to 5.\n\n## Where can I park?\n\nBehind the shop.\n"


@pytest.fixture
def owner(tmp_path):
    return Owner.at(tmp_path)


def planned(result):
    return {(item.action, item.id, *item.fields) for item in result.plan}


@pytest.mark.parametrize(
    ("base", "edited", "incoming", "merged", "conflicts"),
    [
        ({"p": ["a", "b"]}, {"p": ["a", "b", "h"]}, {"p": ["b", "f"]}, {"p": ["b", "f", "h"]}, []),
        ({"p": ["a"]}, {}, {"p": ["a", "f"]}, {"p": ["f"]}, []),
        ({"t": {"a": "1"}}, {"t": {"a": "2", "h": ""}}, {"t": {"a": "3"}}, {"t": {"a": "2", "h": ""}}, ["t.a"]),
        ({"f": [{"id": "x"}]}, {"f": [{"id": "x", "text": "X"}]}, {}, {"f": [{"id": "x", "text": "X"}]}, ["f.x"]),
        ({}, {"draft": True}, {"end_date": "d"}, {"draft": True, "end_date": "d"}, []),
        (
            {"text": "1", "passages": ["1"]},
            {"text": "2", "passages": ["2"]},
            {"text": "1", "passages": ["1, cut anew"], "title": "T"},
            {"text": "2", "passages": ["2"], "title": "T"},
            [],
        ),
    ],
)
def test_lists_and_tags_are_merged_member_by_member(base, edited, incoming, merged, conflicts):
    assert merge(base | {"q": "Q"}, edited | {"q": "Q"}, incoming | {"q": "Q"}, False) == (
        merged | {"q": "Q"},
        conflicts,
    )


def test_a_phrasing_from_review_outlasts_every_change_to_the_sheet(owner):
    owner.upload("faq.csv", sheet(HOURS, PARK))
    owner.edit("hours", phrasings=["opening times"])
    for answer, options in (("8 to 4.", {}), ("7 to 3.", {"overwrite": True}), ("7 to 3.", {"overwrite": True})):
        owner.upload("faq.csv", sheet((*HOURS[:2], answer), PARK), **options)
        assert (owner.items()["hours"]["answer"], owner.items()["hours"]["phrasings"]) == (answer, ["opening times"])
    history = entries.list_revisions(owner.database, pb.ListEntryRevisionsRequest(bot="default", id="hours"))
    assert [state.source for state in history.revisions] == ["faq.csv", "faq.csv", "", "faq.csv"]


def test_edits_follow_an_entry_whose_id_changes_with_its_question(owner):
    owner.upload("faq.csv", sheet(HOURS[1:], header="question,answer"))
    owner.edit(*owner.items(), phrasings=["opening times"])
    owner.upload("faq.csv", sheet(("What are your hours?", HOURS[2]), header="question,answer"))
    [entry] = owner.items().values()
    assert (entry["question"], entry["phrasings"]) == ("What are your hours?", ["opening times"])


@pytest.mark.parametrize(("option", "answer"), [("overwrite", "file"), ("keep_existing", "hand")])
def test_every_conflict_is_listed_and_settling_one_loses_no_other_edit(owner, option, answer):
    owner.upload("faq.csv", sheet(*((f"e{number}", "Q", "old") for number in range(200)), PARK))
    for number in range(0, 200, 20):
        owner.edit(f"e{number}", answer="hand", tags={"a": "b"})
    owner.edit("park", answer="In front.")
    changed = sheet(*((f"e{number}", "Q2", "file") for number in range(200)), PARK)
    with pytest.raises(ServiceError) as refusal:
        owner.upload("faq.csv", changed)
    *lines, advice = refusal.value.details().splitlines()
    assert lines[0] == "faq.csv, row 2: entry 'e0' was edited by hand, and the file has another answer."
    assert len(lines) == owner.upload("faq.csv", changed, dry_run=True).conflicts == 10 and "--overwrite" in advice
    owner.upload("faq.csv", changed, **{option: True})
    items = owner.items()
    assert (items["e0"]["question"], items["e0"]["answer"], items["e0"]["tags"]) == ("Q2", answer, {"a": "b"})
    assert items["park"]["answer"] == "In front."
    assert owner.upload("faq.csv", changed + "new,New?,Yes\n").added == 1


def test_changes_that_are_sound_only_apart_are_a_conflict(owner):
    owner.upload("faq.csv", sheet((*HOURS, "yes"), header=(header := "id,question,answer,draft")))
    owner.edit("hours", draft=False)
    with pytest.raises(ServiceError, match="edited by hand"):
        owner.upload("faq.csv", sheet((*HOURS[:2], "", "yes"), header=header))


def test_the_preview_is_the_whole_plan_and_changes_nothing(owner):
    owner.upload("faq.csv", sheet(HOURS, PARK, ("same", "Same?", "Yes")), internal=True)
    before, changed = (
        owner.database.revision(),
        sheet((*HOURS[:2], "Never."), ("same", "Same?", "Yes"), ("n", "N?", "N")),
    )
    preview = owner.upload("faq.csv", changed, internal=False, dry_run=True)
    assert owner.database.revision() == before
    assert planned(preview) == {
        ("added", "n"),
        ("updated", "hours", "answer"),
        ("updated", "same"),
        ("retired", "park"),
        ("made_public", "hours"),
        ("made_public", "same"),
    }
    assert "To retire (1):\n  park: Where can I park?" in Import([], "default", dry_run=True).summary(preview)
    assert owner.upload("faq.csv", changed, internal=False).plan == preview.plan


@pytest.mark.parametrize(("name", "text", "id"), [("faq.csv", sheet(HOURS, PARK), "park"), ("a.md", PAGE, "a.md")])
def test_what_was_deleted_by_hand_is_named_and_can_be_brought_back(owner, name, text, id):
    owner.upload(name, text)
    owner.delete(id)
    for again in (text, text + "\n" * (name == "faq.csv") + "new,New?,Yes\n" * (name == "faq.csv")):
        assert ("still_deleted", id) in planned(owner.upload(name, again)) and id not in owner.items()
    assert planned(owner.upload(name, again, restore_deleted=True)) == {("added", id)}


@pytest.mark.parametrize(("name", "text"), [("faq.csv", sheet(HOURS, PARK)), ("faq.md", FAQ_PAGE), ("a.md", PAGE)])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_renamed_file_keeps_its_edits_and_leaves_no_copy(owner, name, text, ending):
    owner.write({name: text})
    owner.load(name)
    owner.edit(min(before := owner.items()), tags={"by": "hand"})
    owner.move(name, new := f"moved/new-{name}")
    owner.write({new: text + ending})
    assert f"was {owner.folder / name}" in owner.load(new).notes[-1]
    owner.write({new: text.replace("14", "30").replace("Behind", "Beside")})
    assert owner.load(new).updated == 1
    items = owner.items().values()
    assert (len(items), sum(item.get("tags") == {"by": "hand"} for item in items)) == (len(before), 1)


def test_an_upload_under_a_new_name_is_the_same_file_only_if_its_bytes_are(owner):
    owner.upload("faq.csv", sheet(HOURS))
    assert planned(owner.upload("faq (1).csv", sheet(HOURS))) == set()
    with pytest.raises(ServiceError, match=r"came from faq \(1\)\.csv"):
        owner.upload("other.csv", sheet((*HOURS[:2], "Never.")))
    assert (owner.undo().restored, owner.items()) == (1, {})


def test_pages_of_one_name_are_imported_one_after_the_other(owner):
    owner.write({"a/manual.md": "One.", "b/manual.md": "Two.", "a/faq.md": FAQ_PAGE})
    owner.write({"b/faq.md": FAQ_PAGE.replace("9 to 5", "8 to 4")})
    for _ in range(2):
        for name in ("a/manual.md", "b/manual.md", "a/faq.md", "b/faq.md"):
            owner.load(name, restore_deleted=True)
        items = owner.items()
        assert (items["manual.md"]["text"], items["b/manual.md"]["text"], len(items)) == ("One.", "Two.", 6)


def test_dependencies_and_build_output_are_not_help_pages(owner):
    pages = ["docs/a.md", "docs/build/from-source.md", "docs/public/hours.md"]
    generated = ["node_modules/x/README.md", "_site/a.html", "build/a.html", "docs/site/a.html", "dist/LICENSE.txt"]
    owner.write({f"site/{name}": f"This is {name}." for name in (*pages, *generated, "package.json", "build/a.txt")})
    owner.load("site")
    assert owner.items().keys() == set(pages)
    owner.load("site/build")
    assert (owner.load("site").retired, len(owner.items())) == (0, 5)


def test_newer_readers_neither_undo_edits_nor_conflict_with_them(owner, monkeypatch):
    owner.write({"docs/a.md": PAGE, "docs/b.md": PAGE + "More.", "docs/c.md": "Gone.", "docs/faq.md": FAQ_PAGE})
    owner.load("docs")
    entry = next(id for id, item in owner.items().items() if item["type"] == "entry")
    owner.edit("a.md", text="By hand.")
    owner.edit(entry, answer="By hand.")
    owner.delete("c.md")

    def read_better(name, content, *rest, read=formats._read_document):
        return read(name, content.replace(b".\n", b"!\n") + b" ", *rest)

    monkeypatch.setattr(formats, "_read_document", read_better)
    monkeypatch.setattr(importing, "_READERS", "later")
    assert owner.load("docs").updated == 2
    items = owner.items()
    assert (items["a.md"]["text"], items[entry]["answer"], "c.md" in items) == ("By hand.", "By hand.", False)
    assert "box!" in items["b.md"]["text"]


def test_a_document_keeps_its_history_through_a_rename_and_a_deletion(owner):
    owner.write({"a.md": PAGE})
    owner.load("a.md")
    owner.edit("a.md", text="By hand.")
    owner.move("a.md", "b.md")
    owner.load("b.md")
    owner.delete("b.md")
    first = owner.document_history("b.md", page_size=3)
    last = owner.document_history("b.md", page_token=first.next_page_token)
    assert [state.document.text for state in (*first.revisions, *last.revisions)] == ["", "By hand.", "By hand.", PAGE]
