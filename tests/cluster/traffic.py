"""A small bot with every kind of content, and steady questions and edits for it."""

import itertools
import threading
import time
from http.client import HTTPException

from product import dayi_json, eventually, write_csv, write_jsonl

ENTRIES = [
    ("hours", "When are you open?", "9 to 5."),
    ("park", "Where can I park?", "Behind the shop."),
    ("monthly", "How do I cancel the monthly plan?", "One click."),
    ("yearly", "How do I cancel the yearly plan?", "Write to us."),
]
THREAD = {"id": "scale", "question": "How do I descale a kettle?", "internal": False}
# What each question should get: a kind, and a source.
RIGHT = {
    "When are you open?": ("faq", "hours"),
    "where do i park my car": ("faq", "park"),
    "How long is the lamp guaranteed for?": ("document", "lamp.md"),
    "How can I descale my kettle?": ("community", "1"),
    "what is the capital of peru": ("no_answer", None),
}


def fill(home, database_url=""):
    (folder := home.with_name("files")).mkdir()
    write_csv(folder / "faq.csv", ENTRIES)
    write_csv(
        folder / "pairs.csv", [("my lid broke", "the lid is broken", 1), ("a lid", "a cup", 0)], ("a", "b", "duplicate")
    )
    write_jsonl(folder / "forum.jsonl", [THREAD | {"answers": [{"text": "Boil it with vinegar.", "author": "u1"}]}])
    (folder / "lamp.md").write_text("# The lamp\n\nThe lamp is guaranteed for three years.\n")
    dayi_json(home, "import", folder, DAYI_DATABASE_URL=database_url)


def verdict(question, status, reply):
    if status != 200:
        return "error" if status in (503, 504) and reply["error"]["message"] else "wrong"
    is_right = (reply["kind"], reply["sources"][0]["id"] if reply["sources"] else None) == RIGHT[question]
    if reply["degraded"]:
        return "degraded" if is_right or reply["kind"] in ("no_answer", "clarify") else "wrong"
    return "right" if is_right else "wrong"


class Traffic:
    """Like an Ingress, it takes the gateways in turn, and passes over one that does not respond."""

    def __init__(self, gateways):
        self._gateways, self._turns, self._stopped = gateways, itertools.count(), threading.Event()
        self.asked, self.acknowledged = [], []
        self._threads = [threading.Thread(target=job) for job in (self._ask, self._ask, self._edit)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        for thread in self._threads:
            thread.join()

    def verdicts(self, since, rounds=3):
        """Of the questions from that place in `asked`, once each has been asked a few more times."""
        enough = len(self.asked) + 2 * rounds * len(RIGHT)
        eventually(lambda: len(self.asked) >= enough)
        return set(self.asked[since:])

    def call(self, *request, **options):
        first = next(self._turns)
        for turn in range(first, first + len(self._gateways)):
            try:
                return self._gateways[turn % len(self._gateways)].call(*request, **options)
            except OSError, HTTPException:
                continue
        return 503, {"error": {"message": "No gateway is up."}}

    def _ask(self):
        for question in itertools.takewhile(lambda _: not self._stopped.is_set(), itertools.cycle(RIGHT)):
            self.asked.append(
                verdict(question, *self.call("POST", "/v1/bots/default/ask", {"question": question}, key=None))
            )
            time.sleep(0.02)

    def _edit(self):
        for number in itertools.takewhile(lambda _: not self._stopped.wait(0.2), itertools.count()):
            entry = {"question": ENTRIES[0][1], "answer": f"Edit {number}."}
            if self.call("PUT", "/v1/bots/edits/entries/hours", entry)[0] == 200:
                self.acknowledged.append(entry["answer"])
