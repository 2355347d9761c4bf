"""Whole answers from how-to articles, and what is offered when Dayi is not sure."""

from urllib.parse import urldefrag

import pytest

from product import EXAMPLES, answered, eventually, quoted

PRINTER = """\
# Connecting the label printer

## Step 1: Unpack it

Take the printer out of its box, and remove the [orange tape](tape.html). <!-- the supplier is late -->

![The tape](/pictures/tape.png)

## Step 2: Pair it

1. Hold the round button.
2. Run this, which costs ~~$5~~ nothing:

   ```sh
   pair --device "<b>printer</b>"
   ```

## Step 3: Print a test label

Choose **Test**. [Click](javascript:alert(1)) <script>alert(1)</script>
"""
POSTAGE = """\
# Postage

| Zone | Speed | Price |
|-|-|-|
| Inland | Slow | $3 |
| Inland | Fast | $8 |
| Overseas | Slow | $15 |
| Overseas | Fast | $41 |
"""
BANDED = """<h1>Postage</h1><table><tr><th>Speed<th>Price<tr><td colspan=2>Inland<tr><td>Slow<td>$3<tr><td>Fast<td>$8
<tr><td colspan=2>Overseas<tr><td>Slow<td>$15<tr><td>Fast<td>$41</table>"""


def released(server, bot):
    eventually(lambda: server.releases(bot))
    return server


def test_steps_under_headings_come_together_with_their_code_links_and_pictures(shop):
    shop.put_document("printer", "printer.md", PRINTER, url="https://example.com/help/printer")
    reply = shop.ask("How do I pair the label printer?", "printer", html=True)
    text, html = reply["text"], reply["html"]
    assert all(step in text for step in ("## Step 1: Unpack it", "1. Hold the round button.", "Choose **Test**."))
    assert "[orange tape](https://example.com/help/tape.html)" in text
    assert '<img src="https://example.com/pictures/tape.png"' in html and "&lt;b&gt;printer" in html
    assert not any(hidden in text + html for hidden in ("supplier", "$5", "<script", 'href="javascript'))


def test_a_page_that_is_not_published_shows_no_dead_link_or_picture(shop):
    shop.put_document("unpublished", "printer.md", PRINTER)
    html = shop.ask("How do I pair the label printer?", "unpublished", html=True)["html"]
    assert "orange tape" in html and "<a" not in html and "<img" not in html


def test_a_long_section_is_cut_between_steps_and_links_to_the_rest(shop):
    steps = "".join(
        f"{n}. Tighten bolt number {n} of the bed frame with the long key, but not too hard.\n" for n in range(1, 90)
    )
    shop.put_document("bed", "bed.md", f"# Assembling the bed\n\n{steps}")
    reply = shop.ask("How do I assemble the bed?", "bed")
    shown, _, link = reply["text"].rpartition("\n\n")
    assert len(reply["text"]) <= 3_000 and steps.startswith(shown + "\n") and link.startswith("[Read the rest]")
    assert b"bolt number 89" in shop.call("GET", urldefrag(reply["sources"][0]["url"]).url, key=None)[1]


@pytest.mark.parametrize(("format", "text"), [("markdown", POSTAGE), ("html", BANDED)], ids=["two cells", "bands"])
def test_a_row_is_picked_by_all_that_the_question_says_of_it(shop, format, text):
    shop.put_document(format, "postage", text, format=format)
    for question, price in (("overseas fast", "$41"), ("inland fast", "$8"), ("overseas slow", "$15")):
        reply = shop.ask(f"What is the price of {question}?", format)
        assert quoted(reply) == price and reply["text"].count("$") == 1


def test_a_bare_keyword_gets_the_section_that_it_heads(shop):
    shop.put_document(
        "oven", "烤箱.md", "# 烤箱手册\n\n## 童锁\n\n按住旋钮五秒即可锁定面板。\n\n## 预热\n\n空箱加热十分钟。"
    )
    assert shop.ask("童锁", "oven")["text"] == "按住旋钮五秒即可锁定面板。"
    assert shop.ask("预热", "oven")["text"] == "空箱加热十分钟。"
    assert {shop.ask(nonsense, "oven")["kind"] for nonsense in ("啊吧啦咕", "zxqv plorb")} == {"no_answer"}


@pytest.fixture(scope="module")
def manuals(shop):
    for path in (EXAMPLES / "manuals").iterdir():
        shop.put_document("kettle" if path.name.isascii() else "teapot", path.name, path.read_text("utf-8"))
    return released(released(shop, "kettle"), "teapot")


@pytest.mark.parametrize("question", ["How long is the warranty on the teapot?", "toaster warranty"])
def test_another_products_fact_is_offered_by_its_title_and_not_asserted(manuals, question):
    assert quoted(manuals.ask("How long is the warranty on the kettle?", "kettle")) == "two years"
    reply = manuals.ask(question, "kettle")
    assert (reply["kind"], reply["follow_ups"][0]["text"]) == ("clarify", "Tea Shop kettle K2 › Warranty")


@pytest.mark.parametrize(
    ("bot", "question", "words"),
    [("kettle", "烧开一壶水要多久", "four minutes"), ("teapot", "Can the clay teapot go in the microwave?", "微波炉")],
)
def test_a_question_is_answered_from_pages_in_the_other_language(manuals, bot, question, words):
    reply = manuals.ask(question, bot)
    assert reply["kind"] == "document" and words in reply["text"]


def test_a_stray_page_in_the_other_language_does_not_answer_for_want_of_rivals(shop):
    shop.put_document("stray", "teapot.md", (EXAMPLES / "manuals" / "紫砂壶.md").read_text("utf-8"))
    shop.put_document("stray", "setup.md", "# Server setup\n\nSet the root password, and open port 22 on the host.")
    eventually(lambda: shop.releases("stray"))
    assert "root" not in shop.ask("新壶买回来以后，账号要怎么处理", "stray")["text"]


def test_a_suggested_section_is_given_on_a_click_until_it_is_hidden(shop):
    text = (EXAMPLES / "manuals" / "kettle.md").read_text("utf-8")
    shop.put_document("picks", "kettle.md", text)
    offered, typed = shop.chat({"question": "teapot warranty"}, {"question": "the first one"}, bot="picks")
    click = {"entry_id": offered["follow_ups"][0]["id"]}
    for reply in (typed, *shop.chat(click, bot="picks")):
        assert (reply["kind"], reply["reason"]) == ("document", "picked") and "two years" in reply["text"]
    shop.put_document("picks", "kettle.md", text, internal=True)
    assert shop.call("POST", "/v1/bots/picks/ask", click, key=None)[0] == 404
    assert shop.call("POST", "/v1/bots/picks/ask", click)[0] == 200


def test_a_thread_is_found_by_its_body_and_can_be_picked_unless_it_is_internal(shop):
    thread = {
        "question": "Help please",
        "body": "I bought a grinder last week. Why does my coffee grinder smell of burning? Thanks.",
        "answers": [{"text": "A new motor smells for a few days, until its oil has burnt off.", "author": "u1"}],
    }
    shop.put_thread("bodies", "t1", **thread, internal=False)
    shop.put("bodies", "hours", question="When are you open?", answer="At nine.")
    for _ in ("at once", "from its release"):
        assert shop.ask("why does my grinder smell of burning", "bodies")["sources"][0]["thread"] == "t1"
        eventually(lambda: any(one["part"] == "threads" for one in shop.releases("bodies")))
    assert answered(shop.ask("When are you open?", "bodies")) == "hours"
    assert "new motor" in shop.chat({"entry_id": "thread:t1"}, bot="bodies")[0]["text"]
    shop.put_thread("bodies", "t1", **thread, internal=True)
    assert shop.ask("why does my grinder smell of burning", "bodies")["kind"] == "no_answer"
    assert shop.call("POST", "/v1/bots/bodies/ask", {"entry_id": "thread:t1"}, key=None)[0] == 404
