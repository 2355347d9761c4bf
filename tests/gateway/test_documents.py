"""Answers from documents, in chat."""

import asyncio
from urllib.parse import urldefrag

import pytest

from dayi_models.encoder.catalog import MULTILINGUAL
from product import answered, eventually, quoted

MANUAL = """\
# Lamp manual

## Models

| Model | Height | Weight |
|---|---|---|
| L-20 | 35 cm | 900 g |
| L-40 | 160 cm | 4 kg |

## Care

### Bulbs

📦 A spare bulb is part number **BX-7714**. It lasts about\r\n15,000 hours.

To change the bulb:

1. Unplug the lamp.
2. Turn the shade to the left.
3. Pull the bulb out.

## Warranty

The lamp is guaranteed for three years. Repairs are done by <b>Acme & Sons</b> in Hull.
"""
BULBS = """\
📦 A spare bulb is part number **BX-7714**. It lasts about 15,000 hours.

To change the bulb:

1. Unplug the lamp.
2. Turn the shade to the left.
3. Pull the bulb out."""
WARRANTY = "The lamp is guaranteed for three years. Repairs are done by Acme & Sons in Hull."


@pytest.fixture(scope="module")
def lamp(shop):
    shop.put_document("lamp", "guides/lamp.md", MANUAL)
    shop.put_document("lamp", "规则.txt", "订单满99元包邮。退款会在3个工作日内原路退回。", title="商城规则")
    return shop


@pytest.mark.parametrize(
    ("question", "quote", "shown", "section"),
    [
        ("What is the part number of the bulb?", "BX-7714", BULBS, "Care > Bulbs"),
        ("how long is the warranty", "three years", WARRANTY, "Warranty"),
        ("What is the weight of the L-40?", "4 kg", "Model: L-40; Height: 160 cm; Weight: 4 kg", "Models"),
    ],
)
def test_a_fact_is_exact_words_in_their_section_with_their_place(lamp, question, quote, shown, section):
    reply = lamp.ask(question, "lamp")
    [source] = reply["sources"]
    assert (reply["kind"], reply["text"]) == ("document", shown)
    assert source["quote"] == quote == MANUAL[source["start"] : source["end"]]
    assert (source["id"], source["title"], source["section"]) == ("guides/lamp.md", "Lamp manual", section)


def test_a_how_to_gets_its_whole_section_and_quotes_its_passage(lamp):
    reply = lamp.ask("How do I change the bulb?", "lamp", html=True)
    [source] = reply["sources"]
    assert reply["text"] == BULBS and reply["html"].count("<li>") == 3 and "<mark>" not in reply["html"]
    assert source["quote"] == MANUAL[source["start"] : source["end"]] and "Turn the shade" in source["quote"]


def test_one_bot_answers_in_both_languages(lamp):
    [reply] = lamp.chat({"question": "退款多久能退回？"}, bot="lamp")
    assert "退款会在3个工作日内原路退回。" in reply["text"] and "3个工作日" in quoted(reply)


@pytest.mark.parametrize("question", ["Who won the World Cup?", "zxqv plorb", "客服电话是多少"])
def test_what_the_documents_do_not_say_is_not_answered(lamp, question):
    assert lamp.ask(question, "lamp")["kind"] == "no_answer"


def test_a_lone_passage_on_a_nearby_subject_is_at_most_suggested(lamp):
    eventually(lambda: any(one["encoder"] == MULTILINGUAL for one in lamp.releases("lamp")))
    assert lamp.ask("How do I cancel my order?", "lamp")["kind"] in ("clarify", "no_answer")
    assert lamp.ask("客服电话是多少", "lamp")["kind"] == "no_answer"


def test_a_model_that_the_table_lacks_gets_no_other_models_figure(lamp):
    reply = lamp.ask("What is the weight of the L-90?", "lamp")
    assert (reply["kind"], reply["follow_ups"][0]["text"]) == ("clarify", "Lamp manual › Models")


def test_the_link_shows_the_quote_in_its_section_and_words_stay_text(shop):
    shop.put_document("link", "a b&c.txt", "Repairs are done by <i>Acme</i> in Hull. We open at nine.", title="<T>")
    reply = shop.ask("Where are repairs done?", "link", html=True)
    assert "&lt;i&gt;Acme" in reply["html"] and "<mark>Hull</mark>" in reply["html"]
    link = urldefrag(reply["sources"][0]["url"]).url
    status, page = shop.call("GET", link, key=None)
    assert status == 200
    assert all(
        part in page for part in (b'<mark id="quote">Hull</mark>', b"We open at nine.", b"&lt;T&gt;", b"&lt;i&gt;")
    )

    shop.put_document("link", "a b&c.txt", "Repairs are done in York.")
    status, page = shop.call("GET", link, key=None)
    assert status == 404 and b"has changed" in page


def test_a_published_document_is_linked_at_its_own_address(shop):
    html = '<h1>Help</h1><h2 id="hours">Hours</h2><p>The shop opens at half-past nine.</p>'
    shop.put_document("own", "help", html, format="html", url="https://example.com/help")
    url = shop.ask("When does the shop open?", "own")["sources"][0]["url"]
    assert url.startswith("https://example.com/help#hours:~:text=") and url.endswith("half%2Dpast%20nine")


def test_replacing_and_deleting_show_in_the_next_reply(shop):
    question = "How long is the return period?"
    shop.put_document("edits", "other", "The shop is in Mill Lane.")
    first = shop.put_document("edits", "returns", "The return period is 30 days.")
    assert quoted(shop.ask(question, "edits")) == "30 days"
    eventually(lambda: shop.releases("edits"))
    shop.put_document("edits", "returns", "The return period is 14 days.", etag=first["etag"])
    assert quoted(shop.ask(question, "edits")) == "14 days"
    assert shop.call("PUT", "/v1/bots/edits/documents/returns", first)[0] == 412
    assert shop.call("DELETE", "/v1/bots/edits/documents/returns")[0] == 200
    assert shop.ask(question, "edits")["kind"] == "no_answer"
    assert shop.call("GET", "/v1/bots/edits/documents/returns")[0] == 404


def test_tags_narrow_the_documents(shop):
    for region, days in (("eu", "14 days"), ("us", "30 days")):
        shop.put_document("regions", region, f"The return period is {days}.", tags={"region": region})
    asked = [shop.ask("How long is the return period?", "regions", tags={"Region": to}) for to in ("EU", "us", "jp")]
    assert list(map(quoted, asked)) == ["14 days", "30 days", ""]


def test_an_entry_beats_a_document_and_does_not_wait_for_reading(shop):
    shop.put_document("both", "lamp", MANUAL)
    shop.put("both", "warranty", question="How long is the warranty?", answer="Three years.")
    finished = []

    async def ask(question):
        [reply] = await shop.converse([{"question": question}], "both")
        finished.append(reply)

    async def ask_all():
        await asyncio.gather(*map(ask, ["What is the part number of the bulb?"] * 12 + ["How long is the warranty?"]))

    asyncio.run(ask_all())
    assert [answered(reply) for reply in finished].index("warranty") < 8
    assert sum(quoted(reply) == "BX-7714" for reply in finished) == 12


def test_documents_are_listed_without_their_text(lamp):
    status, listed = lamp.call("GET", "/v1/bots/lamp/documents?page_size=1")
    [document] = listed["documents"]
    assert (status, document["id"], document["title"]) == (200, "guides/lamp.md", "Lamp manual")
    assert "text" not in document and listed["next_page_token"]
    assert lamp.call("GET", "/v1/bots/lamp/documents/guides/lamp.md")[1]["text"] == MANUAL
    assert lamp.call("GET", "/v1/bots/lamp/documents/guides/lamp.md", key=None)[0] == 401


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"text": " "}, "empty"),
        ({"text": "Hi.", "url": "javascript:x"}, "http"),
        ({"text": "Hi.", "format": "rtf"}, "rtf"),
    ],
)
def test_a_bad_document_is_refused_with_the_cause(shop, body, cause):
    status, result = shop.call("PUT", "/v1/bots/lamp/documents/bad", body)
    assert status == 400 and cause in result["error"]["message"]
