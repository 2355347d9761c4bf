import json

import pytest

from product import KEY, Server, dayi, write_csv, write_jsonl

BREWING = ["How hot should water be for green tea?", "How long do I steep black tea?", "Why is my oolong bitter?"]
DELIVERY = ["Why is my parcel late?", "Which courier delivers the parcel?", "Can the courier leave a parcel outside?"]
DESCALING = "Hello! Boil the kettle with white vinegar. Ring me on 415-555-0134 if the scale stays. Hope this helps."


def answer(author, text="See the manual for that.", **fields):
    return {"author": author, "text": text, "date": "2025-01-05"} | fields


THREADS = [
    *(
        {"question": question, "answers": [answer(expert, votes=5, accepted=True), answer("chatty", votes=0)]}
        for expert, questions in (("brewer", BREWING), ("porter", DELIVERY))
        for question in questions
    ),
    {
        "id": "scale",
        "question": "How do I descale my <b>kettle</b>?",
        "answers": [
            answer("x@example.com", "Soak the kettle in <i>citric</i> acid overnight.", id="acid", votes=2),
            answer("brewer", DESCALING, id="vinegar", votes=9, accepted=True, author_name="Brewer"),
            answer("chatty", "Scrub the kettle with bleach to descale it.", votes=-4),
        ],
    },
    {"id": "flakes", "question": "What are the white flakes in my water?", "duplicate_of": ["scale"]},
    {"id": "open", "question": "Which tea goes well with blue cheese?", "answers": [answer("chatty", "Me too!")]},
]
TICKET = {"id": "ticket", "question": "Why was my account frozen?", "answers": [answer("agent", "A fraud rule fired.")]}
ENTRIES = [
    ("hello", "Good morning", "Morning! Tea time?"),
    ("monthly", "How do I cancel the monthly plan?", "Monthly: one click."),
    ("yearly", "How do I cancel the yearly plan?", "Yearly: write to us."),
]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    threads = write_jsonl(folder / "forum.jsonl", [*(thread | {"internal": False} for thread in THREADS), TICKET])
    with Server(folder / "home", threads, write_csv(folder / "faq.csv", ENTRIES)) as server:
        yield server
    assert "Traceback" not in server.log


def experts(server, question, bot="default", **fields):
    return {
        expert["id"]: expert["score"] for expert in server.post(bot, "experts", question=question, **fields)["experts"]
    }


def test_the_community_answers_in_its_own_words_and_each_sentence_has_its_source(club):
    reply = club.ask("how can I descale the kettle", html=True)
    assert reply["kind"] == "community" and reply["text"].startswith("From the community")
    first = reply["sources"][0]
    assert (first["id"], first["thread"], first["author"], first["date"][:10]) == (
        "vinegar",
        "scale",
        "Brewer",
        "2025-01-05",
    )
    assert first["quote"] == DESCALING[first["start"] : first["end"]] == "Boil the kettle with white vinegar."
    assert all(source["quote"] in reply["text"] for source in reply["sources"])
    status, page = club.call("GET", first["url"].partition("#")[0], key=None)
    assert status == 200 and b"white vinegar.</mark>" in page
    shown = json.dumps(reply) + page.decode()
    assert not any(hidden in shown for hidden in ("555-0134", "x@example.com", "bleach"))
    assert "&lt;b&gt;" in reply["html"] and "<b>" not in reply["html"] + page.decode() and "<i>" not in reply["html"]


def test_an_unanswered_duplicate_is_answered_from_its_original(club):
    assert club.ask("What are the white flakes in my water?")["sources"][0]["thread"] == "scale"


def test_with_no_answer_the_reply_says_who_could_give_one(club):
    for question, expert in (
        ("Which tea goes well with blue cheese?", "brewer"),
        ("Is there a parcel locker?", "porter"),
    ):
        reply = club.ask(question)
        assert (reply["kind"], reply["experts"][0]["id"]) == ("no_answer", expert)


def test_an_internal_thread_and_who_answered_it_are_told_only_with_the_key(club):
    body = {"question": TICKET["question"], "explain": True}
    public, keyed = (club.call("POST", "/v1/bots/default/ask", body, key=key)[1] for key in (None, KEY))
    assert public["sources"] == []
    assert not any(secret in json.dumps(public) for secret in ("fraud", "agent", "ticket"))
    assert "agent" not in json.dumps(club.ask("Who catches fraud on a frozen card?")["experts"] or ["agent"])
    assert (keyed["kind"], keyed["sources"][0]["author"]) == ("community", "agent")
    assert club.call("GET", keyed["sources"][0]["url"].partition("#")[0], key=None)[0] == 404


def test_trust_puts_a_newcomer_between_the_good_and_the_poor(club):
    ranked = experts(club, "How do I brew white tea?", among=["chatty", "new", "brewer"], top=1)
    assert list(ranked) == ["brewer", "new", "chatty"] and ranked["new"] == 0.5
    assert experts(club, "How do I brew white tea?", among=[]) == {}


def test_a_summary_prefers_the_trusted_author_and_keeps_to_its_limit(club):
    texts = ["Steep white tea in a glass for five minutes.", "Steep white tea in a bowl until pale gold."]
    for authors in (["brewer", "chatty"], ["chatty", "brewer"]):
        answers = [{"text": text, "author": author} for text, author in zip(texts, authors, strict=True)]
        summary = club.post(
            "default", "summarize", question="How do I steep white tea?", answers=answers, max_sentences=1
        )
        assert [(one["answer"], one["text"]) for one in summary["sentences"]] == [
            (n := authors.index("brewer"), texts[n])
        ]
    assert (
        club.post("default", "summarize", question="Tea?", answers=[{"sentences": texts}], max_chars=10)["text"] == ""
    )
    assert club.post("default", "summarize", question="Tea?", answers=[])["sentences"] == []


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("default/summarize", {"answers": [{"votes": 1}]}, 400),
        ("default/summarize", {"answers": [], "preset": "best"}, 400),
        ("default/summarize", {"answers": [], "max_sentences": 0}, 400),
        ("nobody/summarize", {"answers": []}, 404),
        ("nobody/experts", {}, 404),
    ],
)
def test_bad_requests(club, path, body, status):
    assert club.call("POST", f"/v1/bots/{path}", {"question": "Tea?"} | body)[0] == status


def test_an_edit_changes_the_next_summary_and_ranking(club):
    for author, text in (("first", "Lids cost two pounds."), ("second", "Lids are free now.")):
        club.put_thread(
            "edits", "lid", question="What does a lid cost?", answers=[answer(author, text)], internal=False
        )
        assert club.ask("What does a lid cost?", "edits")["sources"][0]["quote"] == text
        assert list(experts(club, "Lids?", "edits")) == [author]
    club.call("DELETE", "/v1/bots/edits/threads/lid")
    assert (club.ask("What does a lid cost?", "edits")["kind"], experts(club, "Lids?", "edits")) == ("no_answer", {})


def test_a_conversation_has_pleasantries_and_picks_by_place(club):
    messages = ["Hi!", "How do I cancel the plan?", "谢谢", "the second one", "the second one", "Good morning"]
    hello, unsure, thanks, picked, again, own = club.chat(*({"question": message} for message in messages))
    assert (hello["kind"], unsure["kind"], thanks["text"]) == ("social", "clarify", "不客气！")
    assert (picked["kind"], picked["sources"][0]["id"]) == ("faq", unsure["follow_ups"][1]["id"])
    assert (again["sources"], own["text"]) == ([], "Morning! Tea time?")
    club.ask("How do I cancel the plan?", session="one")
    assert [club.ask("第一个", session=session)["kind"] == "faq" for session in ("other", "one")] == [False, True]


def test_explain_shows_each_stage(club):
    lines = dayi(club.home, "ask", "how can I descale the kettle", "--explain").stdout.splitlines()
    stages = [line.split()[0] for line in lines if " ms " in line]
    assert (stages, lines[-1]) == (["classifier", "matcher", "similarity", "summarizer"], "Reply: community")
