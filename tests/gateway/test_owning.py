"""What an owner does between imports: keys, settings, states of an entry, review, undoing and handing over."""

import asyncio
import base64
import hmac
import json

import aiohttp
import pytest
from openapi_spec_validator import validate

from helpdesk import Helpdesk
from product import KEY, Server, answered, eventually

HOURS = {"question": "When are you open?", "answer": "9 to 5."}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, so that the training which its edits call for ends with it."""
    with Server(tmp_path_factory.mktemp("owned") / "home") as server:
        yield server
    assert "Traceback" not in server.log


def settings(server, bot, **changes):
    status, stored = server.call("PUT", f"/v1/bots/{bot}", changes)
    assert status == 200, stored
    return stored


def queue(server, bot):
    return server.call("GET", f"/v1/bots/{bot}/review")[1]["items"]


def test_a_key_opens_one_bot_for_one_purpose_until_it_is_revoked(server):
    server.put("keyed", "secret", question="What is the door code?", answer="1234", internal=True)
    asking, insider, managing = (
        server.post("keyed", "keys", **key)
        for key in ({"role": "ask"}, {"role": "ask", "internal": True}, {"role": "manage"})
    )

    def told(key):
        return server.call("POST", "/v1/bots/keyed/ask", {"question": "What is the door code?"}, key["secret"])[1][
            "text"
        ]

    eventually(lambda: told(insider) == told(managing) == "1234" != told(asking))
    statuses = [
        server.call("GET", f"/v1/bots/{bot}/entries", key=key["secret"])[0]
        for bot in ("keyed", "default")
        for key in (asking, managing)
    ]
    assert statuses == [403, 200, 401, 401]
    assert [bot["name"] for bot in server.call("GET", "/v1/bots", key=managing["secret"])[1]["bots"]] == ["keyed"]
    assert server.call("PUT", "/v1/bots/keyed", {"webhook_url": "http://127.0.0.1:1"}, managing["secret"])[0] == 403
    assert managing["secret"] not in json.dumps(server.call("GET", "/v1/bots/keyed/keys")[1])
    assert not any(managing["secret"].encode() in path.read_bytes() for path in server.home.glob("dayi.sqlite*"))

    settings(server, "keyed", require_key=True)
    assert server.call("DELETE", f"/v1/bots/keyed/keys/{insider['key']['id']}")[0] == 200
    question = {"question": "hi"}
    assert [
        server.call("POST", "/v1/bots/keyed/ask", question, key)[0]
        for key in (None, insider["secret"], asking["secret"])
    ] == [401, 401, 200]


def test_a_key_that_manages_leaves_no_way_back_in(server):
    def make_key(secret):
        return server.call("POST", "/v1/bots/managed/keys", {"role": "manage"}, secret)[1]

    assert settings(server, "managed")["webhook_secret"]
    first, unrelated = make_key(KEY), make_key(KEY)
    third = make_key((second := make_key(first["secret"]))["secret"])
    path = "/v1/bots/managed"
    shown = [server.call(*call, key=third["secret"]) for call in (("GET", path), ("PUT", path, {}))]
    assert [(status, bot["webhook_secret"]) for status, bot in shown] == [(200, "")] * 2
    server.call("DELETE", f"{path}/keys/{first['key']['id']}")
    statuses = [server.call("GET", path, key=key["secret"])[0] for key in (first, second, third, unrelated)]
    assert statuses == [401, 401, 401, 200]


def test_only_the_admin_deletes_a_bot_and_its_name_starts_afresh(server):
    server.put("doomed", "hours", **HOURS)
    key = server.post("doomed", "keys", role="manage")["secret"]
    assert [server.call("DELETE", "/v1/bots/doomed", key=one)[0] for one in (key, KEY, KEY)] == [403, 200, 404]
    assert server.call("POST", "/v1/bots/doomed/ask", {"question": HOURS["question"]})[0] == 404
    settings(server, "doomed")
    assert server.ask(HOURS["question"], "doomed")["kind"] == "no_answer"
    assert server.call("GET", "/v1/bots/doomed/entries", key=key)[0] == 401


def test_a_deleted_document_is_restored_from_its_history(server):
    server.put_document("past", "en/a.md", "Returns close after 14 days.", internal=True)
    server.call("DELETE", path := "/v1/bots/past/documents/en/a.md")
    deleted, first = server.call("GET", f"{path}/revisions")[1]["revisions"]
    assert "document" not in deleted and server.call("PUT", path, first["document"] | {"etag": ""})[1]["internal"]
    assert server.call("DELETE", "/v1/bots/past")[0] == 200


def test_only_allowed_sites_can_chat(server):
    async def handshake(origin):
        async with aiohttp.ClientSession() as session:
            try:
                async with session.ws_connect(f"{server.url}/v1/bots/sited/chat", origin=origin):
                    return 200
            except aiohttp.WSServerHandshakeError as refusal:
                return refusal.status

    stored = settings(server, "sited", allowed_origins=["Shop.Example/help?x=1", "http://localhost:3000/"])
    assert stored["settings"]["allowed_origins"] == ["https://shop.example", "http://localhost:3000"]
    for origin, status in {
        "https://shop.example": 200,
        server.url: 200,
        "http://shop.example": 403,
        "null": 403,
    }.items():
        assert server.call("POST", "/v1/bots/sited/ask", {"question": "hi"}, key=None, Origin=origin)[0] == status
        assert asyncio.run(handshake(origin)) == status


def test_drafts_and_ended_entries_do_not_answer(server):
    server.put("states", "draft", question="Where can I park?", answer="", draft=True)
    server.put("states", "autumn", question="Is there a coupon?", answer="AUTUMN", end_date="2020-01-01")
    server.put(
        "states",
        "winter",
        question="Is there a coupon?",
        answer="WINTER",
        end_date="2999-01-01",
        follow_ups=["autumn", "draft"],
    )
    reply = eventually(lambda: answered(found := server.ask("Is there a coupon?", "states")) and found)
    assert (reply["text"], reply["follow_ups"]) == ("WINTER", [])
    assert server.ask("Where can I park?", "states")["kind"] == "no_answer"
    assert [server.call("POST", "/v1/bots/states/ask", {"entry_id": id})[0] for id in ("draft", "autumn")] == [404, 404]
    assert server.call("PUT", "/v1/bots/states/entries/x", HOURS | {"end_date": "1/2/2027"})[0] == 400


def test_a_context_only_entry_answers_only_after_its_parent(server):
    for product in ("kettle", "lamp"):
        server.put(
            "context", f"{product}-on", question="Yes, it turns on", answer=f"Good {product}.", context_only=True
        )
        server.put(
            "context",
            product,
            question=f"My {product} is broken",
            answer="Does it turn on?",
            follow_ups=[f"{product}-on"],
        )
    eventually(lambda: answered(server.ask("My lamp is broken", "context", session="s")) == "lamp")
    assert answered(server.ask("yes it turns on", "context", session="s")) == "lamp-on"
    assert answered(server.ask("yes it turns on", "context")) is None


def test_synonyms_take_effect_at_once_and_entries_are_searched_and_merged(server):
    server.put("words", "card", question="How do I top up my gift card?", answer="Online.", tags={"Region": "EU"})
    server.put("words", "bill", question="怎么开发票", answer="在订单页。", follow_ups=["card"])
    server.put("words", "reload", question="Can I reload a voucher?", answer="Yes.")
    eventually(lambda: answered(server.ask("Can I reload a voucher?", "words")))
    asked = "How do I top up my Zorbo?", "怎么开小黄单"
    assert all(server.ask(question, "words")["confidence"] < 1 for question in asked)
    for id, words in {"a": ["gift card", "Zorbo"], "b": ["小黄单", "发票"]}.items():
        assert server.call("PUT", f"/v1/bots/words/synonyms/{id}", {"words": words})[0] == 200
    assert [(answered(reply := server.ask(question, "words")), reply["confidence"]) for question in asked] == [
        ("card", 1),
        ("bill", 1),
    ]

    def found(search):
        return [entry["id"] for entry in server.call("GET", f"/v1/bots/words/entries?search={search}")[1]["entries"]]

    assert [found("GIFT+top"), found("region:eu"), found("%E8%AE%A2%E5%8D%95"), found("%25")] == [
        ["card"],
        ["card"],
        ["bill"],
        [],
    ]
    assert server.post("words", "entries/reload/merge", other_id="card")["phrasings"] == [
        "How do I top up my gift card?"
    ]
    assert found("") == ["bill", "reload"]
    assert server.ask("怎么开发票", "words")["follow_ups"][0]["id"] == "reload"


def test_the_queue_groups_and_orders_doubts_and_only_the_owner_changes_answers(server):
    server.put("learning", "hours", **HOURS)
    server.put("learning", "park", question="Where can I park?", answer="Behind the shop.")
    eventually(
        lambda: answered(
            server.call("POST", "/v1/bots/learning/ask", {"question": "Where can I park?", "log": False})[1]
        )
    )
    shipping = ["Do you ship to Canada?", "do you deliver to canada", "Do you ship to Canada?"]
    for question in (*shipping, "Write me a poem about my cat", "mail me at ann@example.com or 415-555-0134", "thanks"):
        server.ask(question, "learning")
    vote = {"reply_id": server.ask("When are you open?", "learning")["id"], "helpful": False}
    assert [server.call("POST", f"/v1/bots/{bot}/feedback", vote, key=None)[0] for bot in ("learning", "default")] == [
        200,
        404,
    ]

    first, *rest = queue(server, "learning")
    assert (first["question"], first["count"], len(first["questions"]), len(rest)) == (shipping[0], 3, 2, 3)
    [disliked] = [item for item in rest if item["disliked"]]
    assert disliked["entry"]["id"] == answered(server.ask("When are you open?", "learning")) == "hours"
    assert "mail me at *************** or ************" in [item["question"] for item in rest]
    today = server.call("GET", "/v1/bots/learning/statistics?days=2")[1]
    assert [sum(day[name] for day in today["days"]) for name in ("questions", "answered", "unhelpful")] == [7, 2, 1]

    made = server.post("learning", "review", action="entry", questions=shipping[:2], answer="We do.")["entry_id"]
    server.post("learning", "review", action="refuse", questions=["Write me a poem about my cat"])
    server.post("learning", "review", action="dismiss", questions=["When are you open?"])
    [left] = queue(server, "learning")
    server.post("learning", "review", action="phrasing", questions=[left["question"]], entry_id="park")
    assert queue(server, "learning") == []
    eventually(lambda: answered(server.ask("can you ship to Canada", "learning")) == made)
    refused = eventually(lambda: (reply := server.ask("write a poem about my cat", "learning"))["reason"] and reply)
    assert (refused["kind"], refused["reason"]) == ("no_answer", "refused")
    assert all("poem" not in candidate["question"] for candidate in refused["candidates"])


def test_a_bot_has_its_own_threshold(server):
    server.put("strict", "hours", **HOURS)
    eventually(lambda: answered(server.ask("when are you open today", "strict")))
    settings(server, "strict", threshold=1)
    assert [answered(server.ask(text, "strict")) for text in ("when are you open today", "when are you open")] == [
        None,
        "hours",
    ]


def test_imports_are_previewed_and_undone_without_losing_later_edits(server):
    def upload(rows, options=""):
        return server.call(
            "POST", f"/v1/bots/undo/imports?name=faq.csv{options}", f"id,question,answer\n{rows}".encode()
        )[1]

    def answers():
        return {entry["id"]: entry["answer"] for entry in server.call("GET", "/v1/bots/undo/entries")[1]["entries"]}

    def undo_last():
        return server.post("undo", f"imports/{server.call('GET', '/v1/bots/undo/imports')[1]['imports'][0]['id']}/undo")

    assert [one["title"] for one in upload("b,Qb,1\na,Qa,1", "&dry_run=true")["samples"]] == ["Qb", "Qa"]
    upload("a,Qa,1\nb,Qb,1\nc,Qc,1")
    upload(second := "a,Qa,2\nc,Qc,2\nd,Qd,2")
    server.put("undo", "c", question="Qc", answer="by hand")
    assert (undo_last()["left"], answers()) == (1, {"a": "1", "b": "1", "c": "by hand"})
    undo_last()
    assert answers() == {"c": "by hand"}
    assert upload(second, "&keep_existing=true")["added"] == 2


def test_a_handover_is_signed_and_outlives_a_failing_webhook(server):
    server.put_thread("desk", "t", question="Why does my kettle hum?", answers=[{"text": "Scale.", "author": "u1"}])
    assert (reply := server.ask("转人工", "desk"))["kind"] == "no_answer" and not reply["handed_over"]
    with Helpdesk() as helpdesk:
        secret = settings(server, "desk", webhook_url=helpdesk.url)["webhook_secret"]
        unknown = server.ask("my kettle hums, call 415-555-0134", "desk", session="s")
        person = server.ask("Can I talk to a human please?", "desk", session="s")
        assert [(one["kind"], one["handed_over"]) for one in (unknown, person)] == [
            ("no_answer", True),
            ("handover", True),
        ]
        contact = {"reply_id": person["id"], "contact": "a@example.com"}
        assert server.call("POST", "/v1/bots/desk/contact", contact, key=None)[0] == 200
        eventually(lambda: server.call("GET", "/v1/bots/desk")[1]["delivery_error"] == "HTTP 500")
        helpdesk.is_working = True
        eventually(lambda: server.call("GET", "/v1/bots/desk")[1]["undelivered"] == 0)

    delivered = {}
    for headers, body in helpdesk.taken:
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        signature = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
        assert headers["webhook-signature"] == f"v1,{base64.b64encode(signature).decode()}"
        delivered[json.loads(body)["reason"]] = json.loads(body)
    assert delivered.keys() == {"no_answer", "person", "contact"}
    assert [turn["question"] for turn in delivered["person"]["transcript"]] == [
        "my kettle hums, call ************",
        "Can I talk to a human please?",
    ]
    assert ([one["id"] for one in delivered["person"]["experts"]], delivered["contact"]["contact"]) == (
        ["u1"],
        "a@example.com",
    )


def test_the_openapi_description_is_whole_and_every_managing_endpoint_is_guarded(server):
    description = server.call("GET", "/openapi.json", key=None)[1]
    validate(description)
    entry = description["paths"]["/v1/bots/{bot}/entries/{id}"]["put"]
    assert entry["requestBody"]["content"]["application/json"]["schema"]["$ref"].endswith("EntryBody")
    guarded = [
        (method, path)
        for path, methods in description["paths"].items()
        for method, one in methods.items()
        if {} not in one["security"]
    ]
    assert len(guarded) > 30
    assert {
        server.call(method.upper(), path.format(bot="default", id="x"), key="wrong")[0] for method, path in guarded
    } == {401}
