"""What has been internal becomes public only by an explicit choice."""

import itertools
import json
import shutil
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dayi.v1.editing_pb2 import MergeEntriesRequest
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge import entries
from dayi_services.knowledge.files.front_matter import says_internal
from dayi_services.knowledge.staging import ConflictError
from services.knowledge.owner import Owner, sheet

MARKED = "id,question,answer,internal"
DOOR, SAFE, HOURS = ("door", "Door code?", "4411"), ("safe", "Safe code?", "9900"), ("hours", "When?", "9 to 5")
PAGE = "# Staff\n\nThe door code is 4411. The alarm is behind the till. Lock up at six.\n"
FAQ_PAGE = "# FAQ\n\n## What is the door code?\n\nIt is 4411.\n\n## Where is the alarm?\n\nBehind the till.\n"


@pytest.fixture
def owner(tmp_path):
    return Owner.at(tmp_path)


@pytest.mark.parametrize(
    ("suffix", "text", "addition"),
    [
        ("csv", sheet(DOOR, HOURS), "safe,Safe code?,9900\n"),
        ("md", PAGE, "\nThe safe is upstairs.\n"),
        ("md", FAQ_PAGE, "\n## Where is the safe?\n\nUpstairs.\n"),
    ],
)
@pytest.mark.parametrize("how", ["move", "copy", "upload"])
def test_an_internal_file_stays_so_under_another_name_with_all_that_is_added(owner, suffix, text, addition, how):
    owner.write({f"staff.{suffix}": text})
    owner.load(f"staff.{suffix}", internal=True)
    owner.write({(name := f"elsewhere/team.{suffix}"): text + addition})
    if how == "move":
        (owner.folder / f"staff.{suffix}").unlink()
    if how == "upload":
        owner.upload(name, text + addition, overwrite=True)
    else:
        owner.load(name, overwrite=how == "copy")
    assert "afe" in json.dumps(owner.items()) and owner.public() == set()


def test_a_new_file_in_an_internal_folder_is_internal_wherever_the_folder_goes(owner):
    owner.write({"staff/a.md": PAGE, "open/hours.md": "We open at nine."})
    owner.load("staff", internal=True)
    owner.write({"staff/deep/b.md": "Wages are paid on Fridays.", "staff/c.md": "The wifi password is kettle."})
    owner.load("staff/c.md")
    owner.load("staff", "open")
    owner.move("staff", "team")
    owner.write({"team/d.md": "The van is parked in Elm Street."})
    owner.load("team")
    assert (len(owner.items()), owner.public()) == (5, {"hours.md"})
    assert owner.load("team", internal=False).made_public == 4
    owner.undo()
    owner.write({"team/e.md": "Ann has the spare key."})
    owner.load("team")
    assert (len(owner.items()), owner.public()) == (6, {"hours.md"})


def test_one_internal_file_does_not_make_its_folder_internal(owner):
    owner.write({"docs/staff.md": PAGE, "docs/hours.md": "We open at nine."})
    owner.load("docs/staff.md", internal=True)
    owner.load("docs")
    assert owner.public() == {"hours.md"}


@pytest.mark.parametrize("again", [{}, {"internal": False}])
def test_a_row_marked_internal_outranks_the_files_public(owner, again):
    owner.upload("faq.csv", sheet(DOOR, HOURS), internal=False)
    result = owner.upload("faq.csv", sheet((*DOOR, "yes"), (*HOURS, ""), header=MARKED), **again)
    assert (owner.public(), result.made_internal, result.internal) == ({"hours"}, 1, 1)


def test_a_lost_mark_publishes_nothing_and_a_no_or_public_does(owner):
    owner.upload("faq.csv", sheet((*DOOR, "yes"), (*SAFE, "yes"), header=MARKED))
    assert (owner.upload("faq.csv", sheet(DOOR, SAFE)).kept_internal, owner.public()) == (2, set())
    unmarked = sheet((*DOOR, "no"), (*SAFE, ""), header=MARKED)
    assert (owner.upload("faq.csv", unmarked).made_public, owner.public()) == (1, {"door"})
    assert (owner.upload("faq.csv", unmarked, internal=False).made_public, owner.public()) == (1, {"door", "safe"})


def test_undoing_takes_back_the_choice_of_public_and_never_makes_it(owner):
    owner.upload("faq.csv", sheet(DOOR, HOURS), internal=True)
    owner.upload("faq.csv", sheet(DOOR, HOURS), internal=False)
    owner.edit("door", answer="5522")
    owner.undo()
    owner.upload("faq.csv", sheet(DOOR, HOURS, SAFE))
    assert (owner.public(), len(owner.items()), owner.items()["door"]["answer"]) == (set(), 3, "5522")

    owner.upload("open.csv", sheet(("park", "Where?", "Behind")))
    owner.upload("open.csv", sheet(("park", "Where?", "In front")), internal=True)
    assert (owner.undo().kept_internal, owner.public(), owner.items()["park"]["answer"]) == (1, set(), "Behind")


def test_undoing_a_rename_does_not_bring_back_a_public_copy(owner):
    owner.upload("a.md", PAGE)
    owner.upload("b.md", PAGE, internal=True)
    owner.undo()
    assert (owner.items().keys(), owner.public()) == ({"a.md"}, set())


def test_letting_the_file_win_leaves_an_entry_that_was_made_internal_by_hand(owner):
    owner.upload("faq.csv", sheet(DOOR, HOURS))
    owner.edit("door", internal=True, answer="1")
    for _ in range(2):
        owner.upload("faq.csv", changed := sheet((*DOOR[:2], "2", "no"), (*HOURS, "no"), header=MARKED), overwrite=True)
        assert (owner.public(), owner.items()["door"]["answer"]) == ({"hours"}, "2")
    owner.upload("faq.csv", changed, internal=False)
    assert owner.public() == {"hours"}
    owner.upload("faq.csv", changed, internal=False, overwrite=True)
    assert owner.public() == {"hours", "door"}


def test_an_internal_entry_is_not_merged_into_a_public_one_nor_made_anew_as_public(owner):
    owner.upload("faq.csv", sheet((*DOOR, "yes"), (*HOURS, ""), header=MARKED))
    with pytest.raises(ServiceError, match="internal entry cannot be merged"):
        entries.merge(owner.database, MergeEntriesRequest(bot="default", id="hours", other_id="door"))
    owner.delete("door")
    assert owner.edit("door", question="Door code?", answer="4411").internal


@pytest.mark.parametrize(
    ("front", "verdict"),
    [
        ("---\ndraft: true\n---\n", True),
        ("\ufeff---\r\n# Not yet.\r\nDraft: 'Yes' # ask Ann\r\n---\r\n", True),
        ("+++\ntitle = 'A'\ndraft = true\n+++\n", True),
        ("+++\n[params]\nprivate = true\n+++\n", True),
        ("---\nbuild:\n  render: never\n---\n", True),
        ("---\npublished: false\n---\n", True),
        ("---\nunlisted: true\n---\n", True),
        ("---\npublish: false\n...\n", True),
        ("---\ntags:\n  - '#internal'\n---\n", True),
        ("---\n{title: A, visibility: internal}\n---\n", True),
        ("---\ntitle: Broken: [yaml\ndraft: true\n---\n", True),
        ("---\ndraft: false\ninternal: true\n---\n", True),
        ("---\ndraft: false\n---\n", False),
        ("+++\npublished = true\n+++\n", False),
        ("---\ntitle: 'draft: true'\npublished: 2024-01-01\ntags: [private]\nstatus: new\n---\n", None),
        ("---\ndescription: |\n  draft: true\n---\n", None),
        ("# Drafts\n\n---\ndraft: true\n---\n", None),
    ],
)
def test_front_matter_is_read_as_site_generators_write_it(front, verdict):
    assert says_internal(f"{front}\nText.") is verdict


def test_a_draft_is_internal_however_it_comes_until_it_says_otherwise(owner):
    draft = "---\ndraft: true\n---\n"
    owner.write({"docs/a.md": draft + PAGE, "docs/faq.md": (draft + FAQ_PAGE).encode("utf-16")})
    owner.write({"docs/b.html": f"{draft}<p>Soon.</p>", "docs/_drafts/c.md": "Later."})
    owner.write({"docs/all.jsonl": json.dumps({"type": "document", "id": "d", "text": f"{draft}Never."})})
    result = owner.load("docs", internal=False)
    owner.edit("put.md", text=f"{draft}Perhaps.", internal=False)
    assert (result.entries, result.documents, owner.public()) == (2, 4, set())
    owner.write({"docs/a.md": draft.replace("true", "false") + PAGE})
    owner.load("docs")
    assert owner.public() == {"a.md"}


class Story:
    """Acts out steps, and keeps its own account of which topics must not be public. It knows nothing of ids."""

    NAMES = ("in/a.csv", "in/b.csv", "out/a.csv", "in/a.md", "in/b.md", "out/a.md")

    def __init__(self, owner):
        self.owner, self.secret, self.internal_folders, self.seen = owner, set(), set(), set()
        self.files, self.topics = {}, (f"topic{number}x" for number in itertools.count())  # {name: {topic: mark}}
        self.versions, self.exports = {}, []
        for name in ("in/a.csv", "in/a.md", "out/a.csv"):
            self.add(name, None)

    def save(self, name, with_ids=True):
        def text(topic):
            return f"All about {topic} is written here. The key of {topic} is number {self.versions.get(topic, 0)}."

        marks = self.files[name]
        if name.endswith(".md"):
            self.owner.write({name: "---\ndraft: true\n---\n" * any(marks.values()) + "\n\n".join(map(text, marks))})
        else:
            rows = [(topic * with_ids, f"What of {topic}?", text(topic), mark or "") for topic, mark in marks.items()]
            self.owner.write({name: sheet(*rows, header=MARKED)})

    def pick(self, things, place):
        return sorted(things)[place % len(things)]

    def add(self, name, mark):
        if name not in self.files or name.endswith(".csv"):
            self.files.setdefault(name, {})[next(self.topics)] = mark
            self.save(name)

    def change(self, place, mark, with_ids):
        marks = self.files[name := self.pick(self.files, place)]
        marks[topic := self.pick(marks, place)] = mark
        self.versions[topic] = self.versions.get(topic, 0) + 1
        self.save(name, with_ids)

    def rename(self, place, new, keeps_copy):
        if (old := self.pick(self.files, place)) != new and old[-3:] == new[-3:]:
            (self.owner.folder / new).parent.mkdir(exist_ok=True)
            (shutil.copy if keeps_copy else shutil.move)(self.owner.folder / old, self.owner.folder / new)
            self.files[new] = dict(self.files[old] if keeps_copy else self.files.pop(old))

    def load(self, place, how, internal, settling):
        name, options = self.pick(self.files, place), {"internal": internal} | dict.fromkeys(settling, True)
        folder = name.partition("/")[0]
        names = [one for one in self.files if one.startswith(folder)] if how == "folder" else [name]
        with suppress(ConflictError):
            if how == "upload":
                self.owner.upload(name.replace("/", "-"), (self.owner.folder / name).read_bytes(), **options)
            else:
                self.owner.load(folder if how == "folder" else name, **options)
            brought = {topic for one in names for topic in self.files[one]}
            if internal is False:
                self.secret -= brought
            if how == "folder" and internal is not None:
                (self.internal_folders.add if internal else self.internal_folders.discard)(folder)
            if how != "upload" and internal is not False and folder in self.internal_folders:
                self.secret |= brought - self.seen
            self.secret |= {topic for one in names for topic, mark in self.files[one].items() if mark} - self.seen
            self.seen |= brought

    def edit(self, place, action):
        if not (items := self.owner.items()):
            return
        item = items[self.pick(items, place)]
        if action == "delete":
            self.owner.delete(item["id"])
        elif action == "reword":
            field = "answer" if item["type"] == "entry" else "text"
            self.owner.edit(item["id"], **{field: f"{item[field]} Ok."})
        else:
            self.owner.edit(item["id"], internal=action == "hide")
            self.secret -= self.topics_of([item]) if action == "show" else set()

    def undo(self, place):
        if imports := self.owner.imports():
            self.owner.undo(place % len(imports))

    def export(self, format):
        if any(item["type"] == "entry" for item in self.owner.items().values()):
            self.exports.append((f"export{len(self.exports)}.{format}", self.owner.export(format)))

    def restore(self, place):
        if self.exports:
            self.owner.upload(*self.pick(self.exports, place), overwrite=True)

    def topics_of(self, items):
        words = {word for item in items for word in (item.get("answer") or item["text"]).split()}
        return {word for word in words if word.startswith("topic")}

    def check(self):
        items = self.owner.items().values()
        public = self.topics_of(item for item in items if not item.get("internal"))
        assert not public & self.secret
        self.secret |= self.topics_of(items) - public


PLACE, NAME, MARK = st.integers(0, 5), st.sampled_from(Story.NAMES), st.sampled_from([None, "yes"])
HOW, SETTLING = st.sampled_from(["file", "folder", "upload"]), st.sampled_from([(), ("overwrite",), ("keep_existing",)])
LOAD = st.tuples(st.just("load"), PLACE, HOW, st.sampled_from([None, None, None, True, False]), SETTLING)
OTHER = st.one_of(
    st.tuples(st.just("add"), NAME, MARK),
    st.tuples(st.just("change"), PLACE, MARK, st.booleans()),
    st.tuples(st.just("rename"), PLACE, NAME, st.booleans()),
    st.tuples(st.just("edit"), PLACE, st.sampled_from(["hide", "hide", "show", "reword", "delete"])),
    st.tuples(st.just("undo"), PLACE),
    st.tuples(st.just("export"), st.sampled_from(["jsonl", "csv"])),
    st.tuples(st.just("restore"), PLACE),
)


@pytest.fixture(scope="module")
def new_owner(tmp_path_factory):
    """Each story has a bot of its own, in one database."""
    first, numbers = Owner.at(tmp_path_factory.mktemp("stories")), itertools.count()

    def make():
        owner = Owner(first.database, first.folder / (bot := f"story{next(numbers)}"), bot)
        owner.upload("first.csv", sheet(HOURS))
        return owner

    return make


@settings(max_examples=40)
@given(st.lists(st.tuples(LOAD, OTHER, OTHER), min_size=3, max_size=7))
def test_no_sequence_of_imports_renames_edits_undos_and_exports_leaks(new_owner, rounds):
    story = Story(new_owner())
    for name, *arguments in itertools.chain(*rounds):
        getattr(story, name)(*arguments)
        story.check()
