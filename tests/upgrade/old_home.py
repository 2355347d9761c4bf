"""The home that 65c5eb5 wrote, by `write_home.py`, and what must be found in it."""

import json
import shutil
from pathlib import Path

from upgrade.write_home import SETTINGS

FOLDER = Path(__file__).with_name("65c5eb5")
EXPORT = FOLDER / "export.jsonl"
KEYS = json.loads((FOLDER / "keys.json").read_text())
# Its own admin key applies, and its log is not yet too old to keep.
AS_IT_WAS = {"DAYI_ADMIN_KEY": "", "DAYI_LOG_DAYS": "3650", "DAYI_QUICK": "1"}

ANSWERS = [
    ("what time do you open", "faq", "hours", "From 9 to 5."),
    ("Can I park my velocipede outside?", "faq", "bikes", "in the yard"),
    ("How often should I descale the kettle?", "document", "kettle.md", "every four weeks"),
    ("How long are parcels kept at the depot?", "document", "delivery.html", "eleven days"),
    ("How do I get tea stains out of a porcelain cup?", "community", "a1", "baking soda"),
]
INTERNAL = [
    ("What is the staff discount?", "faq", "discount", "30% off"),
    ("Why was my teapot delivered with a cracked lid?", "community", "a2", "new lid"),
]


def unpack(home):
    shutil.unpack_archive(FOLDER / "home.zip", home)
    return home


def get(server, path):
    status, result = server.call("GET", f"/v1/bots/{path}", key=KEYS["admin"])
    assert status == 200, result
    return result


def ask(server, question, key, bot="default"):
    return server.call("POST", f"/v1/bots/{bot}/ask", {"question": question}, key=KEYS.get(key))


def check_content(server, bot):
    """Later releases may add fields, and cut a document into passages in another way."""
    found = {(item["type"], item["id"]): item for item in map(json.loads, get(server, f"{bot}/export").splitlines())}
    for item in map(json.loads, EXPORT.read_bytes().splitlines()):
        item.pop("passages", None)
        stored = found.pop((item["type"], item["id"]))
        assert item.items() <= stored.items() and bool(stored.get("internal")) == bool(item.get("internal"))
    assert not found


def check_answers(server, bot, customer):
    for cases, key in ((ANSWERS, customer), (INTERNAL, "admin")):
        for question, kind, id, words in cases:
            _, reply = ask(server, question, key, bot)
            assert (reply["kind"], reply["sources"][0]["id"], reply["degraded"]) == (kind, id, False), reply
            assert words in reply["text"]
    for question, *_, words in INTERNAL:
        assert words not in json.dumps(ask(server, question, customer, bot))


def check_settings_keys_and_history(server):
    bot = get(server, "default")
    assert {name: bot["settings"][name] for name in SETTINGS} == SETTINGS and bot["webhook_secret"] == KEYS["webhook"]
    statuses = {key: ask(server, "When are you open?", key)[0] for key in ("nobody", "revoked", "site", "editor")}
    assert statuses == {"nobody": 401, "revoked": 401, "site": 200, "editor": 200}
    assert [server.call("GET", "/v1/bots/default/entries", key=KEYS[key])[0] for key in ("site", "editor")] == [
        403,
        200,
    ]
    assert ask(server, "What is the smallest order?", "nobody", "wholesale")[1]["text"] == "Five kilos."

    history = json.dumps(get(server, "default/entries/bikes/revisions"))
    assert history.index("in the yard") < history.index("rack by the door")
    assert "We have no fax." in json.dumps(get(server, "default/entries/fax/revisions"))
    assert len(get(server, "default/imports")["imports"]) == 5
    review = {item["question"]: item["disliked"] for item in get(server, "default/review")["items"]}
    assert review["Who won the chess match?"] == 1
