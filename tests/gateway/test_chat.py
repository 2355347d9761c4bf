import pytest

from product import answered, eventually


def test_http_and_websocket_give_the_same_reply(shop):
    over_http = shop.ask("my gift card went missing", ref="r1")
    [over_socket] = shop.chat({"question": "my gift card went missing", "ref": "r1"})
    assert over_http.pop("id") != over_socket.pop("id")
    assert over_http == over_socket
    assert over_http["text"] == "Show us the receipt, and you get a new one."
    source = {
        "id": "gift_lost",
        "title": "I lost my gift card",
        "url": "",
        "quote": "",
        "start": 0,
        "end": 0,
        "section": "",
        "page": 0,
        "thread": "",
        "author": "",
        "date": "",
    }
    assert (over_http["ref"], over_http["sources"], over_http["experts"]) == ("r1", [source], [])
    confidences = [candidate["confidence"] for candidate in over_http["candidates"]]
    assert confidences == sorted(confidences, reverse=True)
    assert over_http["confidence"] == confidences[0] <= sum(confidences) <= 1.001


def test_an_ambiguous_question_gets_suggestions_that_can_be_picked(shop):
    unsure, picked = shop.chat({"question": "自动续费"}, {"entry_id": "renew_off"})
    assert unsure["kind"] == "clarify"
    assert {link["id"] for link in unsure["follow_ups"]} == {"renew_on", "renew_off"}
    assert (answered(picked), picked["language"]) == ("renew_off", "zh")


def test_a_phrasing_that_two_entries_share_is_not_guessed_at(shop):
    others = ["money back", "refund me", "I want a refund", "can you pay me back", "return my payment", "help"]
    shop.put("twins", "refund", question="Get a refund", phrasings=[*others, "cancel it"], answer="A")
    shop.put("twins", "order", question="Cancel an order", phrasings=["stop my order", "Cancel it!"], answer="B")
    eventually(
        lambda: answered(shop.ask("stop my order", "twins")) and len(shop.ask("cancel it", "twins")["candidates"]) == 2
    )
    reply = shop.ask("cancel it", "twins")
    assert (reply["kind"], {link["id"] for link in reply["follow_ups"]}) == ("clarify", {"refund", "order"})


def test_the_answer_and_its_source_come_in_the_customers_language(shop):
    chinese, english = shop.ask("报错E-4012怎么办"), shop.ask("what is error E-4012")
    assert (chinese["text"], chinese["sources"][0]["title"]) == ("银行卡已过期。", "报错E-4012是什么意思")
    assert english["text"] == "The card is out of date."


def test_tags_narrow_the_search_and_follow_ups_are_offered(shop):
    shop.put("tagged", "customs", question="Who pays customs duty?", answer="You do.")
    for region, days in (("eu", "3"), ("us", "9")):
        links = [{"id": "customs"}, {"id": "gone", "text": "Never shown"}]
        shop.put(
            "tagged", region, question="How long is delivery?", answer=days, tags={"region": region}, follow_ups=links
        )
    eventually(lambda: shop.ask("how long does delivery take", "tagged", tags={"region": "us"})["text"] == "9")
    reply = shop.ask("How long is delivery?", "tagged", tags={"Region": "EU"})
    assert (reply["text"], reply["follow_ups"]) == ("3", [{"id": "customs", "text": "Who pays customs duty?"}])
    for question in ("How long is delivery?", "how long does delivery take"):
        assert shop.ask(question, "tagged")["kind"] == "clarify"
    assert shop.ask("How long is delivery?", "tagged", tags={"region": "mars"})["candidates"] == []


@pytest.mark.parametrize(
    ("frame", "code", "words", "ref"),
    [
        ("{not json", "invalid_argument", "not valid JSON", None),
        (b"\xff\xfe", "invalid_argument", "not valid JSON", None),
        ('{"x":' + "[" * 100_000, "invalid_argument", "not valid JSON", None),
        ('{"question": "\\ud800"}', "invalid_argument", "not valid JSON", None),
        ([1], "invalid_argument", "Expected `object`", None),
        ({"question": 7, "ref": "a"}, "invalid_argument", "$.question", "a"),
        ({"ref": "a"}, "invalid_argument", "'question' or an 'entry_id'", "a"),
        ({"question": " \u3000", "ref": "a"}, "invalid_argument", "empty", "a"),
        ({"question": "x" * 1_000_000, "ref": "a"}, "too_large", "limit is 2,000", "a"),
        ({"entry_id": "nope", "ref": "a"}, "not_found", "no entry 'nope'", "a"),
    ],
    ids=range(10),
)
def test_a_bad_frame_gets_one_error_and_the_socket_stays_open(shop, frame, code, words, ref):
    refused, reply = shop.chat(frame, {"question": "怎么开发票"})
    assert (refused["error"]["code"], refused["ref"]) == (code, ref)
    assert words in refused["error"]["message"]
    assert answered(reply) == "invoice"


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/v1/bots/nobody/ask", {"question": "hi"}, 404),
        ("/v1/bots/default/ask", b"", 400),
        ("/v1/bots/default/ask", {"question": "x" * 2001}, 413),
        ("/v1/bots/default/ask", b" " * (17 << 20), 413),
        ("/v1/nothing", {}, 404),
    ],
    ids=range(5),
)
def test_http_errors_have_a_status_and_one_shape(shop, path, body, status):
    found, reply = shop.call("POST", path, body)
    assert (found, set(reply["error"])) == (status, {"code", "message"})


def test_an_unknown_bot_is_named_over_websocket(shop):
    [reply] = shop.chat({"question": "hi", "ref": "a"}, bot="nobody")
    assert reply == {"error": {"code": "not_found", "message": "There is no bot named 'nobody'."}, "ref": "a"}


def test_markdown_is_rendered_and_markup_stays_text(shop):
    shop.put("tagged", "markup", question="Show markup", answer="**b** <script>x</script> [a](javascript:x)")
    reply = shop.ask(None, "tagged", entry_id="markup", html=True)
    assert reply["html"] == "<p><strong>b</strong> &lt;script&gt;x&lt;/script&gt; [a](javascript:x)</p>\n"


def test_probes_and_metrics(shop):
    shop.ask("怎么开发票")
    assert shop.call("GET", "/healthz")[0] == shop.call("GET", "/readyz")[0] == 200
    count = b'dayi_reply_seconds_count{kind="faq"} '
    assert float(shop.call("GET", "/metrics")[1].split(count)[1].split()[0]) >= 1


def test_a_stricter_threshold_answers_fewer_held_out_questions(shop):
    trial = shop.call("GET", "/v1/bots/default/trial")[1]
    answers = [point["right"] + point["wrong"] + point["wrong_without_entry"] for point in trial["strictness"]]
    assert answers == sorted(answers, reverse=True) and answers[0] > answers[-1]
