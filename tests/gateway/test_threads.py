import json

import pytest

from product import KEY, Server, dayi, dayi_json, eventually, quoted, write_csv, write_jsonl

THREADS = [
    {"id": "hum", "question": "Why does my kettle hum?", "tags": ["kettles"]},
    {"id": "lid", "question": "Where can I buy a spare lid for my teapot?"},
    {"id": "store", "question": "How should I store green tea?", "internal": False},
]


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forum")
    with Server(folder / "home", write_jsonl(folder / "forum.jsonl", THREADS)) as server:
        yield server
    assert "Traceback" not in server.log


def test_a_tiny_archive_is_searched_at_once(forum):
    assert "2 are internal" in forum.log
    first, *rest = forum.post("default", "similar", question="why is my kettle humming", top=10)["questions"]
    assert (first["id"], first["question"], first["kind"]) == ("hum", "Why does my kettle hum?", "thread")
    assert first["score"] > 0.5 > rest[0]["score"] >= rest[1]["score"] and len(rest) == 2
    assert forum.similar("best way to keep sencha fresh", top=1) == ["store"]
    assert forum.similar("best way to keep sencha fresh", tags={"Kettles": ""}) == ["hum"]


def test_edits_show_in_the_next_search_before_and_after_a_new_release(forum):
    for thread in THREADS:
        forum.put_thread("edited", thread["id"], **thread)
    assert forum.similar("humming kettle", "edited")[0] == "hum"
    eventually(lambda: forum.releases("edited"))

    assert forum.call("DELETE", "/v1/bots/edited/threads/hum")[0] == 200
    assert sorted(forum.similar("humming kettle", "edited", top=10)) == ["lid", "store"]
    stored = forum.put_thread("edited", "store", question="Do you ship to Norway?", date="2024/3/5")
    assert (stored["internal"], stored["date"]) == (False, "2024-03-05T00:00:00")
    assert forum.similar("delivery to Oslo", "edited") == ["store", "lid"]
    assert forum.call("PUT", "/v1/bots/edited/threads/store", {"question": "Stale?", "etag": "1"})[0] == 412

    releases = len(forum.releases("edited"))
    eventually(lambda: len(forum.releases("edited")) > releases)
    assert forum.similar("delivery to Oslo", "edited") == ["store", "lid"]
    assert [thread["id"] for thread in forum.call("GET", "/v1/bots/edited/threads")[1]["threads"]] == ["lid", "store"]
    for id in ("lid", "store"):
        forum.call("DELETE", f"/v1/bots/edited/threads/{id}")
    assert forum.similar("delivery to Oslo", "edited") == []


def test_a_large_import_is_searched_before_its_release_is_built(forum):
    threads = [{"id": str(n), "question": f"Where is parcel {n}?"} for n in range(400)] + THREADS
    body = "\n".join(map(json.dumps, threads)).encode()
    assert forum.call("POST", "/v1/bots/large/imports?name=forum.jsonl&internal=false", body)[1]["internal"] == 0
    assert forum.similar("spare teapot lid", "large", top=1) == ["lid"]


def test_entries_are_searched_by_any_phrasing(shop):
    found = shop.post("default", "similar", question="哪里能申请发票", top=3)["questions"]
    assert [one["kind"] for one in found] == ["entry"] * 3
    assert (found[0]["id"], found[0]["question"], found[0]["duplicate"]) == ("invoice", "怎么开发票", True)


def test_the_same_question_is_stricter_than_a_similar_one(shop):
    same = [
        ("How do I reset my password?", "How can I reset my password"),
        ("How long does delivery take?", "How long will the delivery take?"),
        ("怎么修改收货地址", "如何修改收货地址？"),
    ]
    different = [
        ("How do I enable two-factor login?", "How do I disable two-factor login?"),
        ("Is there a 2 year warranty?", "Is there a 5 year warranty?"),
        ("How do I reset my iPhone?", "How do I reset my iPad?"),
        ("how much is the basic plan", "how much is the enterprise plan"),
        ("怎么开通会员", "怎么取消会员"),
        ("How do I reset my password?", "What is the capital of Peru?"),
    ]
    assert shop.are_duplicates(same * 100 + different) == [True] * 300 + [False] * len(different)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("default/similar", {"question": " "}, 400),
        ("default/similar", {"question": "tea", "top": 0}, 400),
        ("default/similar", {"question": "tea " * 600}, 413),
        ("default/compare", {"pairs": [{"a": "tea"}]}, 400),
        ("default/compare", {"pairs": [{"a": "tea", "b": "tea"}] * 1_025}, 413),
        ("nobody/compare", {"pairs": []}, 404),
    ],
)
def test_bad_requests(forum, path, body, status):
    assert forum.call("POST", f"/v1/bots/{path}", body)[0] == status
    assert forum.call("POST", f"/v1/bots/{path}", body, key=None)[0] == 401


def test_internal_entries_and_documents_answer_only_a_caller_with_the_key(forum):
    forum.put("staff", "hours", question="When are you open?", answer="From nine.", follow_ups=["door"])
    forum.put("staff", "door", question="What is the door code?", answer="1234", internal=True)
    forum.put("staff", "door", question="What is the door code?", answer="4411")
    forum.put_document("staff", "safe.md", "The key to the safe is kept by Mei Lin.", internal=True)

    def ask(key, **body):
        return forum.call("POST", "/v1/bots/staff/ask", body, key=key)

    questions = [
        "What is the door code?",
        "the code for the door",
        "When are you open?",
        "Who keeps the key to the safe?",
    ]
    for key in (None, "wrong"):
        replies = json.dumps([ask(key, question=question, internal=True) for question in questions])
        assert "From nine" in replies and not any(secret in replies for secret in ("door", "4411", "Mei Lin"))
        assert ask(key, entry_id="door")[0] == 404
    door, _, hours, safe = (ask(KEY, question=question)[1] for question in questions)
    assert (door["text"], hours["follow_ups"][0]["id"], quoted(safe)) == ("4411", "door", "Mei Lin")
    link = safe["sources"][0]["url"].partition("#")[0]
    assert (forum.call("GET", link)[0], forum.call("GET", link, key=None)[0]) == (200, 404)


def test_duplicates_come_from_entries_threads_and_labels(home, tmp_path):
    questions = {
        "a": "How do I descale my kettle?",
        "b": "How can I descale the kettle",
        "on": "How do I turn on the keep-warm mode?",
        "off": "How do I turn off the keep-warm mode?",
        "c": "Can I pay by card?",
        "d": "Can I pay with a card?",
    }
    threads = [{"id": id, "question": question} for id, question in questions.items()]
    threads += [{"id": "chalk", "question": "White flakes in the water", "duplicate_of": ["a", "gone"]}]
    threads += [{"id": "ship", "question": "Do you ship overseas"}]
    files = [
        write_jsonl(tmp_path / "forum.jsonl", threads),
        write_csv(tmp_path / "faq.csv", [("abroad", "Do you ship overseas?", "Yes.")]),
        write_csv(tmp_path / "pairs.csv", [(questions["d"], questions["c"], 0)], ("a", "b", "duplicate")),
    ]
    counts = dayi_json(home, "import", *files)
    assert (counts["threads"], counts["pairs"], counts["visibility"]) == (8, 1, "mixed")
    found = dayi_json(home, "duplicates")["duplicates"]
    assert sorted(sorted([one["a"]["id"], one["b"]["id"]]) for one in found) == [
        ["a", "b"],
        ["a", "chalk"],
        ["abroad", "ship"],
    ]

    for path in home.glob("releases/*/vectors.npy"):
        path.write_bytes(b"damaged")
    assert "Found 3 pairs" in dayi(home, "duplicates").stdout
