"""The vendors' own clients, unmodified."""

import asyncio

import pytest
from azure.ai.language.questionanswering import QuestionAnsweringClient, models
from azure.core.credentials import AzureKeyCredential
from azure.core.exceptions import HttpResponseError
from botbuilder.ai.qna import QnAMaker, QnAMakerEndpoint, QnAMakerOptions
from botbuilder.ai.qna.models import JoinOperator, Metadata, QnARequestContext
from botbuilder.core import TurnContext
from botbuilder.core.adapters import TestAdapter as Adapter
from botbuilder.schema import Activity, ChannelAccount, ConversationAccount

from product import KEY, eventually, write_jsonl

BOT = "moved"
ENTRIES = [
    {
        "id": "1",
        "question": "How long does the battery last?",
        "answer": "The battery lasts nine hours. Dim the screen to save it.",
        "phrasings": ["battery life"],
        "tags": {"topic": "power"},
        "source": "manual.pdf",
        "follow_ups": [{"id": "2", "text": "It drains faster"}],
    },
    {"id": "2", "question": "That is not what I get", "answer": "Ask for a new battery.", "context_only": True},
    {
        "id": "3",
        "question": "What does delivery cost?",
        "answer": "5 euros.",
        "tags": {"region": "eu"},
        "source": "eu.tsv",
    },
    {"id": "us-delivery", "question": "What does delivery cost?", "answer": "6 dollars.", "tags": {"region": "us"}},
    {"id": "5", "question": "What is the door code?", "answer": "1234", "internal": True},
    {"type": "document", "id": "lamp.md", "text": "# The lamp\n\nThe lamp is guaranteed for three years."},
]


@pytest.fixture(scope="module")
def key(shop, tmp_path_factory):
    content = write_jsonl(tmp_path_factory.mktemp("moved") / "bot.jsonl", ENTRIES).read_bytes()
    assert shop.call("POST", f"/v1/bots/{BOT}/imports?name=bot.jsonl", content)[0] == 200
    eventually(lambda: shop.ask("how long will the battery last", BOT)["kind"] == "faq")
    return shop.post(BOT, "keys", role="ask")["secret"]


@pytest.fixture
def azure(shop, key):
    with QuestionAnsweringClient(shop.url, AzureKeyCredential(key)) as client:
        yield client


def answers(client, question=None, project=BOT, **options):
    asked = models.AnswersOptions(question=question, **options)
    return client.get_answers(asked, project_name=project, deployment_name="production").answers


def test_azure_gets_an_entry_with_every_field_and_a_short_answer(azure):
    [answer] = answers(
        azure,
        "how many hours does the battery last",
        short_answer_options=models.ShortAnswerOptions(confidence_threshold=0.1),
    )
    assert (answer.qna_id, answer.answer, answer.source) == (1, ENTRIES[0]["answer"], "manual.pdf")
    assert (answer.questions, answer.metadata) == ([ENTRIES[0]["question"], "battery life"], {"topic": "power"})
    assert [(one.qna_id, one.display_text, one.display_order) for one in answer.dialog.prompts] == [
        (2, "It drains faster", 0)
    ]
    span = answer.short_answer
    assert "nine" in span.text == answer.answer[span.offset : span.offset + span.length]


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("what is the capital of peru", {}),
        ("what is the capital of peru", {"confidence_threshold": 0}),
        ("how many hours does the battery last", {"confidence_threshold": 1}),
        ("What is the door code?", {}),
        (None, {"qna_id": 5}),
        ("That is not what I get", {}),
        ("How long is the lamp guaranteed for?", {"include_unstructured_sources": False}),
    ],
)
def test_azures_no_answer_is_one_element(azure, question, options):
    assert [(one.qna_id, one.confidence, one.questions) for one in answers(azure, question, **options)] == [(-1, 0, [])]


@pytest.mark.parametrize(
    ("tags", "tags_join", "sources", "join", "expected"),
    [
        ([("Region", "EU")], None, None, None, ["5 euros."]),
        ([("region", "us"), ("topic", "power")], "OR", None, None, ["6 dollars."]),
        ([("region", "us"), ("region", "eu")], "AND", None, None, []),
        ([], None, ["eu.tsv"], None, ["5 euros."]),
        ([("region", "us")], None, ["eu.tsv"], "AND", []),
        ([("region", "us")], None, ["eu.tsv"], "OR", ["5 euros.", "6 dollars."]),
    ],
)
def test_azures_filters(azure, tags, tags_join, sources, join, expected):
    by_tags = models.MetadataFilter(metadata=tags, logical_operation=tags_join)
    filters = models.QueryFilters(metadata_filter=by_tags, source_filter=sources, logical_operation=join)
    found = answers(azure, "What does delivery cost?", filters=filters, top=3, confidence_threshold=0.3)
    assert sorted(one.answer for one in found if one.qna_id != -1) == expected
    assert all(answers(azure, qna_id=one.qna_id)[0].answer == one.answer for one in found if one.qna_id != -1)


@pytest.mark.parametrize(
    "asked", [{"question": "That is not what I get"}, {"question": "it drains faster"}, {"qna_id": 2}]
)
def test_azures_follow_up(azure, asked):
    [answer] = answers(azure, answer_context=models.KnowledgeBaseAnswerContext(previous_qna_id=1), **asked)
    assert (answer.qna_id, answer.dialog.is_context_only) == (2, True)


def test_azure_is_answered_from_documents_and_from_its_own_text(azure, shop):
    [quoted] = answers(azure, "How long is the lamp guaranteed for?", short_answer_options=models.ShortAnswerOptions())
    assert (quoted.source, quoted.short_answer.text) == ("lamp.md", "three years")

    lead, sentence = "We sell tea 👨‍👩‍👧. ", "🫖 The shop opens at nine."
    best = azure.get_answers_from_text(
        question="When does the shop open?", text_documents=["Tea is a drink.", f"{lead}{sentence} Come early."]
    ).answers[0]
    assert (best.id, best.answer, best.offset, best.length) == ("1", sentence, len(lead), len(sentence))
    assert "nine" in sentence[best.short_answer.offset :][: best.short_answer.length] == best.short_answer.text
    for unit, offset in {"Utf16CodeUnit": 22, "TextElements_v8": 15}.items():
        body = {"question": "When does the shop open?", "records": [{"id": "a", "text": lead + sentence}]}
        assert (
            shop.call("POST", f"/language/:query-text?stringIndexType={unit}", body)[1]["answers"][0]["offset"]
            == offset
        )


@pytest.mark.parametrize(
    ("secret", "project", "question", "error"),
    [
        ("wrong", BOT, "hi", (401, "Unauthorized")),
        (None, "default", "hi", (401, "Unauthorized")),
        (KEY, "nobody", "hi", (404, "ProjectNotFound")),
        (None, BOT, "x" * 3000, (400, "InvalidArgument")),
    ],
    ids=["key", "another bot", "project", "length"],
)
def test_azures_errors(shop, key, secret, project, question, error):
    with pytest.raises(HttpResponseError) as raised:
        answers(QuestionAnsweringClient(shop.url, AzureKeyCredential(secret or key)), question, project)
    assert (raised.value.status_code, raised.value.error.code) == error


def qna_maker(shop, key, text, **options):
    async def ask():
        client, account = QnAMaker(QnAMakerEndpoint(BOT, key, f"{shop.url}/qnamaker")), ChannelAccount(id="a")
        activity = Activity(
            type="message",
            text=text,
            from_property=account,
            recipient=account,
            conversation=ConversationAccount(id="c"),
        )
        try:
            return await client.get_answers(TurnContext(Adapter(), activity), QnAMakerOptions(**options))
        finally:
            await client.close()

    return asyncio.run(ask())


def test_the_bot_frameworks_client(shop, key):
    [answer] = qna_maker(shop, key, "how many hours does the battery last")
    assert (answer.id, answer.source, 0.5 < answer.score < 1) == (1, "manual.pdf", True)
    assert [(one.name, one.value) for one in answer.metadata] == [("topic", "power")]
    assert [(one.qna_id, one.display_text) for one in answer.context.prompts] == [(2, "It drains faster")]
    assert qna_maker(shop, key, "That is not what I get", context=QnARequestContext(previous_qna_id=1))[0].id == 2
    assert qna_maker(shop, key, "That is not what I get") == qna_maker(shop, key, "what is the capital of peru") == []
    assert qna_maker(shop, key, "how many hours does the battery last", score_threshold=0.9999) == []
    filters = {"strict_filters": [Metadata(name="region", value="us"), Metadata(name="topic", value="power")]}
    assert qna_maker(shop, key, "What does delivery cost?", **filters) == []
    assert (
        qna_maker(shop, key, "What does delivery cost?", strict_filters_join_operator=JoinOperator.OR, **filters)[
            0
        ].answer
        == "6 dollars."
    )
    status, body = shop.call("POST", f"/qnamaker/knowledgebases/{BOT}/generateAnswer", {"question": "hi"}, key=None)
    assert (status, body["error"]["code"]) == (401, "Unauthorized")


def test_rasas_channel_gives_buttons_whose_payloads_answer(shop, key):
    def say(message, query=f"?bot={BOT}", key=None):
        return shop.call("POST", f"/webhooks/rest/webhook{query}", {"sender": "u1", "message": message}, key)[1]

    buttons = [{"title": "It drains faster", "payload": "/2"}]
    assert say("battery life") == [{"recipient_id": "u1", "text": ENTRIES[0]["answer"], "buttons": buttons}]
    assert (
        say("/2")
        == say("/2", "", key)
        == say("/2", f"?token={key}")
        == [{"recipient_id": "u1", "text": ENTRIES[1]["answer"]}]
    )
    assert say("/5")[0]["text"] != "1234" and say("/restart") == []
    assert "receipt" in say("I lost my gift card", "")[0]["text"]
