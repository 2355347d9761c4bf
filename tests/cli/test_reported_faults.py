"""Faults that users of similar products report."""

import asyncio
import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor

import opencc
import pytest

from product import SHOP, Server, answered, dayi_json, eventually, shop_rows, write_csv

NONSENSE = ["zxqv plorb", "啊吧啦咕", "。。。"]
NEAR_MISSES = [
    "What is your privacy policy?",
    "Are 3 cats too many?",
    "Can I print my dog's photo on the gift card?",
    "error E-4099",
    "Is the summer coupon still valid?",
]
REWORDED = {
    "我不想再自动续费了": "renew_off",
    "stop sending me the newsletter": "news_off",
    "报错Ｅ４０２１": "e4021",
    "I keep getting E4012": "e4012",
    "my gift card went missing": "gift_lost",
    "我要开发票": "invoice",
}


@pytest.mark.parametrize("question", NONSENSE)
def test_nonsense_gets_no_answer(shop, question):
    assert shop.ask(question)["kind"] == "no_answer"


@pytest.mark.parametrize(
    ("bot", "entry", "reworded"),
    [("one-en", "What is your refund policy?", "how do refunds work"), ("one-zh", "怎么开发票", "我想开一张发票")],
)
def test_a_bot_with_one_entry_answers_it_and_nothing_else(shop, bot, entry, reworded):
    shop.put(bot, "only", question=entry, answer="See the help page.")
    eventually(lambda: shop.releases(bot))
    eventually(lambda: answered(shop.ask(reworded, bot)) == "only")
    assert [shop.ask(question, bot)["kind"] for question in NONSENSE] == ["no_answer"] * 3
    assert not any(answered(shop.ask(question, bot)) for question in NEAR_MISSES)


@pytest.mark.parametrize("question", NEAR_MISSES)
def test_a_shared_word_or_topic_is_not_an_answer(shop, question):
    assert shop.ask(question)["kind"] != "faq"


@pytest.mark.parametrize(("question", "id"), REWORDED.items())
def test_opposites_codes_and_rewordings_find_their_entry(shop, question, id):
    assert answered(shop.ask(question)) == id


@pytest.mark.parametrize(
    "retype",
    [
        str,
        str.upper,
        lambda text: "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text),
        lambda text: f"  {text.strip('?').replace('-', ' ')}！！",
        opencc.OpenCC("s2t").convert,
        opencc.OpenCC("s2tw").convert,
    ],
)
def test_every_stored_phrasing_gets_its_own_entry(shop, retype):
    replies = shop.chat(*({"question": retype(question)} for _, question, _ in shop_rows()))
    assert [(answered(reply), reply["confidence"]) for reply in replies] == [(id, 1) for id, _, _ in shop_rows()]


def test_a_short_full_width_answer_is_imported(shop):
    assert shop.ask("能到门店自取吗")["text"] == "可以。"


def test_shuffled_entries_give_the_same_replies(shop, tmp_path):
    rows = shop_rows()
    random.Random(1).shuffle(rows)
    dayi_json(shop.home, "import", write_csv(tmp_path / "shuffled.csv", rows), "--bot", "shuffled")

    def outcomes(bot):
        replies = [shop.ask(question, bot) for question in [*NONSENSE, *NEAR_MISSES, *REWORDED]]
        return [(reply["kind"], answered(reply), pytest.approx(reply["confidence"], abs=0.05)) for reply in replies]

    eventually(lambda: outcomes("shuffled") == outcomes("default"), seconds=20)


def test_a_mixed_batch_gives_the_same_replies_as_each_alone(shop):
    questions = ["hi", "my gift card is gone and " * 34, *REWORDED, *NEAR_MISSES]

    async def together():
        return await asyncio.gather(*(shop.converse([{"question": question}] * 3) for question in questions))

    for question, replies in zip(questions, asyncio.run(together()), strict=True):
        alone = shop.ask(question)
        assert [(reply["kind"], reply["candidates"]) for reply in replies] == [(alone["kind"], alone["candidates"])] * 3


def test_a_short_message_does_not_flip_the_language(shop):
    texts = ["今天天气怎么样", "VIP", "ok", "iPhone能退吗", "iPhone 15 Pro Max"]
    over_socket = shop.chat(*({"question": text} for text in texts))
    over_http = [shop.ask(text, session="customer-1") for text in texts]
    for reply in over_socket + over_http:
        assert reply["language"] == "zh"
        assert not reply["text"].isascii()
    assert shop.ask("how tall is the moon", session="customer-1")["text"].isascii()
    assert shop.ask("VIP", session="customer-2")["text"].isascii()


def test_an_entry_deleted_during_training_never_answers_again(shop_home):
    def never_returned(server):
        replies = [server.ask(text) for text in ("Is the autumn coupon still valid?", "does the coupon still work")]
        return not any(candidate["id"] == "coupon" for reply in replies for candidate in reply["candidates"])

    with Server(shop_home, SHOP) as server:
        assert not never_returned(server)
        server.put("default", "hours", question="When are you open?", answer="Always.")
        eventually(lambda: list(shop_home.glob("training/*/*/release")))
        assert server.call("DELETE", "/v1/bots/default/entries/coupon")[0] == 200
        while len(server.releases()) < 2:  # until the release that still has the entry is out
            assert never_returned(server)
            time.sleep(0.2)
        assert never_returned(server)
        server.process.kill()
    with Server(shop_home, SHOP) as server:
        assert never_returned(server)
        assert answered(server.ask("when do you open")) == "hours"


@pytest.mark.release
def test_answering_goes_on_while_5000_entries_train(shop):
    words = itertools.product(
        "fix clean return order wrap weigh paint move test store".split(),
        "red blue green black white tall short old new cheap".split(),
        "oak pine steel glass wool".split(),
        "chair table lamp shelf bed desk door stool bench frame".split(),
    )
    sheet = "id,question,answer\n" + "".join(f"e{n},{' '.join(parts)},Answer {n}\n" for n, parts in enumerate(words))
    with ThreadPoolExecutor() as pool:
        upload = pool.submit(shop.call, "POST", "/v1/bots/large/imports?name=large.csv", sheet.encode())
        asked = 0
        while not (upload.done() and shop.releases("large")):
            reply = shop.ask("my gift card went missing")
            assert (answered(reply), reply["degraded"]) == ("gift_lost", False)
            asked += 1
            assert asked < 4000, "The training never ended."
            time.sleep(0.05)
    assert upload.result()[1]["entries"] == 5000
    assert asked > 20
    assert shop.ask("how do I fix a red oak table", "large")["candidates"][0]["id"] == "e1"
