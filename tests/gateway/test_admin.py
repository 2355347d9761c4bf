import pytest

from product import Server, answered, eventually

ENTRY = "/v1/bots/edits/entries/hours"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("admin") / "home") as server:
        yield server


@pytest.mark.parametrize("key", [None, "wrong", "clé"])
@pytest.mark.parametrize(
    "route", ["GET /v1/bots", f"GET {ENTRY}", f"PUT {ENTRY}", f"DELETE {ENTRY}", "GET /v1/bots/default/export"]
)
def test_managing_needs_the_admin_key(server, route, key):
    status, body = server.call(*route.split(), key=key)
    assert (status, body["error"]["code"]) == (401, "unauthenticated")


def test_an_empty_bot_says_that_it_does_not_know(server):
    assert server.ask("Is anyone there?")["kind"] == "no_answer"


def test_an_entry_is_created_changed_and_deleted_with_its_history_kept(server):
    first = server.put("edits", "hours", question="When are you open?", answer="9 to 5")
    eventually(lambda: answered(server.ask("when are you open today", "edits")) == "hours")

    server.put("edits", "hours", **first | {"answer": "8 to 6"})
    assert server.ask("When are you open?", "edits")["text"] == "8 to 6"
    assert server.call("PUT", ENTRY, first)[0] == 412
    assert server.call("DELETE", ENTRY, **{"If-Match": f'"{first["etag"]}"'})[0] == 412

    assert server.call("DELETE", ENTRY)[0] == 200
    assert server.ask("When are you open?", "edits")["candidates"] == []
    assert server.call("GET", ENTRY)[0] == server.call("DELETE", ENTRY)[0] == 404
    history = server.call("GET", f"{ENTRY}/revisions")[1]["revisions"]
    assert [state.get("entry", {}).get("answer") for state in history] == [None, "8 to 6", "9 to 5"]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"question": "Hi?"}, 400, "answer"),
        ({"question": " ", "answer": "a"}, 400, "question is empty"),
        ({"question": "q", "answer": "a", "phrasing": ["x"]}, 400, "unknown field `phrasing`"),
        ({"question": "q", "answer": "a", "answers": {"fr": "a"}}, 400, "'en' or 'zh'"),
        ({"question": "q", "answer": "a" * 40_000}, 413, "32,000"),
    ],
)
def test_a_bad_entry_is_refused_and_creates_no_bot(server, body, status, words):
    found, reply = server.call("PUT", "/v1/bots/never/entries/x", body)
    assert found == status
    assert words in reply["error"]["message"]
    assert server.call("GET", "/v1/bots/never/entries")[0] == 404


def test_lists_are_paged_and_ids_may_hold_any_character(server):
    for id in ("a%2Fb", "c", "%E5%8F%91%E7%A5%A8"):
        server.put("edits", id, question=f"About {id}", answer="Text")
    first = server.call("GET", "/v1/bots/edits/entries?page_size=2")[1]
    last = server.call("GET", f"/v1/bots/edits/entries?page_token={first['next_page_token']}")[1]
    assert [entry["id"] for entry in first["entries"] + last["entries"]] == ["a/b", "c", "发票"]
    assert last["next_page_token"] == ""
    for query in ("page_size=many", "page_size=-1", "page_token=zz"):
        assert server.call("GET", f"/v1/bots/edits/entries?{query}")[0] == 400
