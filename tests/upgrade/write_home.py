"""Writes a home with every kind of content, by driving an installed Dayi as its owner would.

    python tests/upgrade/write_home.py OLD/.venv/bin/dayi tests/upgrade/65c5eb5

The folder gets the home as it was left, its JSON Lines export, and the keys. Files are uploaded, since an import from
the command line would record their paths.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import product
from product import Server, eventually

FAQ = """id,question,answer,answer_zh,tags,follow_ups,internal,draft
hours,When are you open?,From 9 to 5.,九点到五点。,,address:Where are you?,,
hours,What are your opening hours?,,,,,,
address,Where is the shop?,In **Mill Lane**.,,region:eu,,,
bikes,Can I park my bike outside?,There is a rack by the door.,,,,,
discount,What is the staff discount?,Staff get 30% off.,,,,yes,
app,Is there an app?,Soon.,,,,,yes
fax,What is your fax number?,We have no fax.,,,,,
"""
KETTLE = """# Kettle manual

## Descaling

Descale the kettle every four weeks with citric acid. Rinse it twice afterwards.

## Warranty

The kettle's warranty lasts three years.
"""
DELIVERY = """<html><head><title>Delivery</title></head><body><main><h1>Delivery</h1>
<h2>Parcels</h2><p>Parcels are kept at the depot for eleven days before they are sent back.</p>
<h2>Abroad</h2><p>Customs duty is paid by the recipient.</p></main></body></html>
"""
STAINS = "Rub the stains with a paste of baking soda and water. It lifts them without scratching the glaze."
THREADS = [
    {
        "id": "stains",
        "internal": False,
        "question": "How do I get tea stains out of a porcelain cup?",
        "date": "2025-06-11",
        "answers": [{"id": "a1", "author": "member-31", "votes": 12, "accepted": True, "text": STAINS}],
    },
    {
        "id": "ticket",
        "question": "Why was my teapot delivered with a cracked lid?",
        "answers": [{"id": "a2", "author": "agent-2", "text": "The courier dropped the box, and we sent a new lid."}],
    },
]
FILES = {
    "faq.csv": FAQ,
    "kettle.md": KETTLE,
    "delivery.html": DELIVERY,
    "forum.jsonl": "\n".join(map(json.dumps, THREADS)),
    "pairs.csv": "a,b,duplicate\nHow do I clean a cup?,How can a cup be cleaned?,1\nIs tea hot?,Is tea cheap?,0\n",
}
SETTINGS = {
    "title": "Tea shop",
    "greeting": "Ask us about tea.",
    "threshold": 0.45,
    "allowed_origins": ["https://shop.example"],
    "require_key": True,
    "webhook_url": "https://desk.example/hook",
}


def fill(server, admin):
    def call(method, path, body=None):
        status, result = server.call(method, f"/v1/bots/{path}", body, key=admin)
        assert status == 200, result
        return result

    for name, text in FILES.items():
        call("POST", f"default/imports?name={name}", text.encode())
    call("PUT", "default/entries/bikes", {"question": "Can I park my bike outside?", "answer": "Yes, in the yard."})
    call("DELETE", "default/entries/fax")
    call("PUT", "default/synonyms/cycles", {"words": ["bike", "velocipede"]})
    call("PUT", "default", SETTINGS)
    call("PUT", "wholesale/entries/least", {"question": "What is the smallest order?", "answer": "Five kilos."})
    keys = {"admin": admin}
    for name, role in (("site", "ask"), ("editor", "manage"), ("revoked", "ask")):
        made = call("POST", "default/keys", {"name": name, "role": role})
        keys[name] = made["secret"]
    call("DELETE", f"default/keys/{made['key']['id']}")
    eventually(lambda: not any(call("GET", bot)["training"] for bot in ("default", "wholesale")), 600)
    reply = call("POST", "default/ask", {"question": "Who won the chess match?"})
    eventually(lambda: call("GET", "default/review")["items"])
    call("POST", "default/feedback", {"reply_id": reply["id"], "helpful": False})
    keys["webhook"] = call("GET", "default")["webhook_secret"]
    return keys, call("GET", "default/export")


def main(program, output):
    product.DAYI = program
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        admin = product.dayi(home, "key", DAYI_ADMIN_KEY="").stdout.strip()
        with Server(home, "--quick", DAYI_ADMIN_KEY="") as server:
            keys, export = fill(server, admin)
        shutil.rmtree(home / "training")  # only logs, which name paths
        output.mkdir(exist_ok=True)
        shutil.make_archive(str(output / "home"), "zip", home)
    (output / "export.jsonl").write_bytes(export)
    (output / "keys.json").write_text(json.dumps(keys, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
