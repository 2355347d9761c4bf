import pytest

from dayi_gateway.small_talk import chosen, social_reply, wants_a_person


@pytest.mark.parametrize(
    ("message", "id"),
    [
        *((message, "b") for message in ("the second one", "2", "No. 2 please", "第二个", "我选第２个吧")),
        *((message, "c") for message in ("The last one.", "最后一个", "3rd")),
        *((message, None) for message in ("4", "0", "yes", "second hand kettles", "第二个订单怎么退", "2 kg")),
    ],
)
def test_a_suggestion_is_picked_by_its_place(message, id):
    assert chosen(message, ["a", "b", "c"]) == id
    assert chosen(message, []) is None


def test_yes_picks_the_only_suggestion():
    assert chosen("Yes please", ["a"]) == chosen("是的", ["a"]) == "a"


@pytest.mark.parametrize("message", ["Hi there!", "ok, thanks a lot", "您好，在吗？", "好的，谢谢啦", "Thank you, bye"])
def test_a_pleasantry_gets_a_reply(message):
    assert social_reply(message, "en")


@pytest.mark.parametrize("message", ["hi, where is my order", "history", "谢谢，那运费呢", "ok", "?", "thanksgiving"])
def test_anything_more_is_a_question(message):
    assert social_reply(message, "en") is None


@pytest.mark.parametrize(
    "message",
    [
        "I want to talk to a human",
        "this is useless, can I speak with a real person?",
        "agent",
        "customer service please",
        "转人工",
        "帮我转一下人工客服吧",
        "有真人吗",
    ],
)
def test_a_wish_for_a_person_is_heard(message):
    assert wants_a_person(message)


@pytest.mark.parametrize(
    "message",
    [
        "How do I become an agent?",
        "I don't want to talk to a human",
        "I spoke to someone about my refund",
        "人工费怎么算",
        "不用转人工",
        "人工智能是什么",
    ],
)
def test_and_not_imagined(message):
    assert not wants_a_person(message)
