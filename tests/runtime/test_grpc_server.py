import asyncio

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from dayi.v1.classifier_pb2 import ClassifyRequest
from dayi.v1.classifier_pb2_grpc import ClassifierServiceStub
from dayi.v1.knowledge_pb2 import WatchChangesRequest
from dayi.v1.knowledge_pb2_grpc import KnowledgeServiceStub
from dayi.v1.question_pb2 import Question
from dayi_gateway.messages import Ask
from dayi_gateway.policy import Policy
from dayi_runtime.apis import Services
from dayi_runtime.settings import Settings
from dayi_runtime.stubs import Stub
from product import KEY, free_port

SERVICES = ["dayi.v1.ClassifierService", "dayi.v1.MatcherService", "dayi.v1.ReaderService", "dayi.v1.KnowledgeService"]
SIGNED = [("authorization", f"Bearer {KEY}")]


@pytest.fixture
def channel(shop, grpc_port):
    with grpc.insecure_channel(f"127.0.0.1:{grpc_port}") as channel:
        yield channel


@pytest.mark.parametrize("service", SERVICES)
def test_health_and_reflection_need_no_key(channel, service):
    health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=service))
    assert health.status == health.SERVING
    reflected = ProtoReflectionDescriptorDatabase(channel)
    assert service in reflected.get_services()
    assert reflected.FindFileContainingSymbol(service).package == "dayi.v1"


@pytest.mark.parametrize(
    ("bot", "texts", "metadata", "code"),
    [
        ("default", ["hi"], [], grpc.StatusCode.UNAUTHENTICATED),
        ("nobody", ["hi"], SIGNED, grpc.StatusCode.NOT_FOUND),
        ("default", [""], SIGNED, grpc.StatusCode.INVALID_ARGUMENT),
        ("default", ["hi"] * 257, SIGNED, grpc.StatusCode.OUT_OF_RANGE),
    ],
)
def test_errors_have_canonical_codes(channel, bot, texts, metadata, code):
    request = ClassifyRequest(bot=bot, questions=[Question(text=text) for text in texts])
    with pytest.raises(grpc.RpcError) as raised:
        ClassifierServiceStub(channel).Classify(request, metadata=metadata)
    assert raised.value.code() == code


def test_the_stream_needs_the_key_too(channel):
    with pytest.raises(grpc.RpcError) as raised:
        next(KnowledgeServiceStub(channel).WatchChanges(WatchChangesRequest()))
    assert raised.value.code() == grpc.StatusCode.UNAUTHENTICATED


def ask_through_stubs(port, down, bot, question):
    async def ask():
        urls = {f"{name}_url": f"127.0.0.1:{free_port() if name == down else port}" for name in Services._fields}
        stubs = [Stub(name, Settings(**urls), KEY) for name in Services._fields]
        policy = Policy(Services(*stubs), 0.5, only=bot)
        following = asyncio.gather(*(follower.follow() for follower in policy.followers))
        await policy.catch_up(1)
        following.cancel()
        reply = await policy.answer(bot, Ask(question), internal=False)
        await asyncio.gather(*(stub.channel.close() for stub in stubs))
        return reply

    return asyncio.run(ask())


@pytest.mark.parametrize(("down", "kind"), [(None, "faq"), ("classifier", "faq"), ("matcher", "no_answer")])
def test_the_policy_runs_on_stubs_and_says_when_a_service_is_down(shop, grpc_port, down, kind):
    reply = ask_through_stubs(grpc_port, down, "default", "my gift card went missing")
    assert (reply.kind, reply.candidates[0].id, reply.degraded) == (kind, "gift_lost", down is not None)


@pytest.mark.parametrize(("down", "kind"), [(None, "document"), ("reader", "no_answer")])
def test_documents_answer_through_a_stub_too(shop, grpc_port, down, kind):
    shop.put_document("stubs", "returns", "The return period is 30 days.")
    reply = ask_through_stubs(grpc_port, down, "stubs", "How long is the return period?")
    assert (reply.kind, reply.degraded) == (kind, down is not None)


@pytest.mark.parametrize(
    ("down", "kind", "experts"),
    [(None, "community", 0), ("similarity", "no_answer", 1), ("summarizer", "no_answer", 1)],
)
def test_so_does_the_community(shop, grpc_port, down, kind, experts):
    answers = [{"text": "Boil it with vinegar.", "author": "u1"}]
    shop.put_thread("members", "scale", question="How do I descale a kettle?", answers=answers, internal=False)
    reply = ask_through_stubs(grpc_port, down, "members", "How can I descale my kettle?")
    assert (reply.kind, len(reply.experts), reply.degraded) == (kind, experts, down is not None)
