"""Two replicas of everything, with mutual TLS, under steady load."""

import json
import signal
import subprocess

import grpc
import psycopg
import pytest
from tritonclient.grpc import InferenceServerClient, InferenceServerException

from cluster.pods import TRITON_KEY, Cluster
from cluster.servers import TOOLS, Postgres
from cluster.traffic import RIGHT, Traffic, fill
from dayi.v1.knowledge_pb2 import ListBotsRequest
from dayi.v1.knowledge_pb2_grpc import KnowledgeServiceStub
from dayi_runtime import tls
from product import KEY, answered, eventually

pytestmark = pytest.mark.cluster

SERVICES = "classifier matcher reader similarity summarizer experts knowledge triton gateway".split()


@pytest.fixture(scope="module")
def database():
    with Postgres() as server:  # Its own, to kill.
        yield server


@pytest.fixture(scope="module")
def cluster(database, tmp_path_factory):
    home, url, keys = (
        tmp_path_factory.mktemp("cluster") / "home",
        database.new_database(),
        tmp_path_factory.mktemp("tls"),
    )
    make = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=dayi -addext subjectAltName=DNS:dayi -keyout tls.key -out tls.crt"
    )
    subprocess.run([TOOLS / "openssl", *make.split()], cwd=keys, check=True, capture_output=True)
    (keys / "ca.crt").symlink_to("tls.crt")
    fill(home, url)
    with Cluster(home, url, replicas=2, tls=keys) as cluster:
        yield cluster


@pytest.fixture
def traffic(cluster):
    with Traffic(cluster.gateways) as traffic:
        settle(traffic)
        yield traffic
    assert "wrong" not in traffic.asked
    history = cluster.gateways[0].call("GET", "/v1/bots/edits/entries/hours/revisions?page_size=1000")[1]
    assert traffic.acknowledged
    assert set(traffic.acknowledged) <= {revision["entry"]["answer"] for revision in history["revisions"]}


def settle(traffic):
    """Returns the place in `asked` from which all is well."""
    eventually(lambda: traffic.verdicts(len(traffic.asked), rounds=2) == {"right"})
    edits = len(traffic.acknowledged)
    eventually(lambda: len(traffic.acknowledged) > edits)
    return len(traffic.asked)


def loaded(cluster, pod, key=TRITON_KEY):
    credentials, address = tls.client_credentials(cluster.folders["/tls"]), f"{pod.address}:{pod.ports['grpc']}"
    with InferenceServerClient(address, creds=credentials, channel_args=tls.CLIENT_OPTIONS) as client:
        index = client.get_model_repository_index({"triton-grpc-protocol-dayi-key": key})
    return {model.name for model in index.models if model.state == "READY"}


def newest(gateway, bot="default"):
    return next((release["id"] for release in gateway.releases(bot) if release["part"] == "entries"), None)


@pytest.mark.parametrize("name", SERVICES)
def test_kill_9_fails_nothing_with_a_second_replica_and_is_owned_up_to_with_none(cluster, traffic, name):
    first, second = cluster.pods[name]
    since = len(traffic.asked)
    first.kill()
    try:
        assert traffic.verdicts(since) == {"right"}
        second.kill()
        assert traffic.verdicts(since) & {"degraded", "error"}
        if name == "triton":
            assert answered(cluster.gateways[0].ask("When are you open?")) == "hours"
            eventually(lambda: not cluster.pods["matcher"][0].passes())
    finally:
        second.kill()
        cluster.start(first, second)
    settle(traffic)


def test_sigterm_drains_every_service_without_failing_a_question(cluster, traffic):
    since, pods = len(traffic.asked), [pods[0] for pods in cluster.pods.values()]
    for pod in pods:
        pod.process.terminate()
    assert {pod.name: pod.process.wait(40) for pod in pods} == dict.fromkeys(cluster.pods, 0)
    cluster.start(*pods)
    assert traffic.verdicts(since) == {"right"}


def test_a_frozen_replica_holds_no_question_for_ever(cluster, traffic):
    frozen = cluster.pods["reader"][0].process
    frozen.send_signal(signal.SIGSTOP)
    try:
        assert traffic.verdicts(len(traffic.asked)) == {"right"}
    finally:
        frozen.send_signal(signal.SIGCONT)


def test_without_postgresql_entries_still_answer_and_no_acknowledged_edit_is_lost(cluster, database, traffic):
    gateway, knowledge = cluster.gateways[0], cluster.pods["knowledge"][0]
    database.kill()
    try:
        assert traffic.verdicts(len(traffic.asked)) == {"right", "degraded"}
        assert answered(gateway.ask("where do i park my car")) == "park"
        assert gateway.call("PUT", "/v1/bots/default/entries/x", {"question": "x", "answer": "y"})[0] == 503
        eventually(lambda: not knowledge.passes())
        assert knowledge.passes("livenessProbe")
    finally:
        database.start()
    settle(traffic)


def test_a_publish_and_a_rollback_fail_no_question_and_triton_keeps_only_what_answers(cluster, traffic):
    gateway, since = cluster.gateways[0], len(traffic.asked)

    def holds_only(release):
        models = [{name for name in loaded(cluster, pod) if name[:32] in known} for pod in cluster.pods["triton"]]
        return all(sorted(name[:32] for name in names) == [release] * 2 for names in models)

    old = newest(gateway)
    gateway.put("default", "wrap", question="Do you wrap gifts?", answer="Yes.")
    new = eventually(lambda: newest(gateway) != old and newest(gateway))
    known = {old, new}
    eventually(lambda: holds_only(new))
    assert gateway.call("POST", f"/v1/bots/default/releases/{old}/restore") == (200, {})
    assert newest(gateway) == old
    eventually(lambda: holds_only(old))
    assert traffic.verdicts(since) == {"right"}
    assert answered(gateway.ask("do you wrap gifts")) == "wrap"


def test_another_trainer_takes_over_from_one_that_dies(cluster, traffic):
    gateway, since = cluster.gateways[0], len(traffic.asked)
    gateway.put("second", "hours", question="When are you open?", answer="Always.")

    def busy():
        workers = (subprocess.run(["pgrep", "-P", str(pod.process.pid)], capture_output=True) for pod in trainers)
        return next((pod for pod, found in zip(trainers, workers, strict=True) if found.stdout), None)

    trainers = cluster.pods["trainer"]
    (victim := eventually(busy)).kill()
    with psycopg.connect(cluster.database_url) as connection:
        assert connection.execute("SELECT lease FROM jobs WHERE bot = 'second'").fetchone()[0]
    eventually(lambda: newest(gateway, "second"))
    cluster.start(victim)
    assert traffic.verdicts(since) == {"right"}


def test_any_gateway_carries_on_a_conversation(cluster):
    one, other = cluster.gateways
    offered = one.ask("how do I cancel the plan", session="s1")["follow_ups"]
    assert answered(other.ask("the second one", session="s1")) == offered[1]["id"]
    assert answered(other.ask("the second one", session="s2")) is None
    other.ask("你好", session="s1")
    assert one.ask("ok thx", session="s1")["language"] == "zh"


def test_a_call_needs_both_a_certificate_and_the_key(cluster):
    pod, folder = cluster.pods["knowledge"][0], cluster.folders["/tls"]

    def code(credentials, key):
        with grpc.secure_channel(f"{pod.address}:{pod.ports['grpc']}", credentials, tls.CLIENT_OPTIONS) as channel:
            signed = [("authorization", f"Bearer {key}")]
            return KnowledgeServiceStub(channel).ListBots.future(ListBotsRequest(), 30, signed).code().name

    assert code(tls.client_credentials(folder), KEY) == "OK"
    assert code(tls.client_credentials(folder), "wrong") == "UNAUTHENTICATED"
    assert code(grpc.ssl_channel_credentials((folder / "ca.crt").read_bytes()), KEY) == "UNAVAILABLE"
    with pytest.raises(InferenceServerException, match="restricted"):
        loaded(cluster, cluster.pods["triton"][0], key="wrong")


def test_calls_are_spread_over_the_replicas_and_counted(cluster, traffic):
    traffic.verdicts(0)
    for pod in cluster.pods["matcher"]:
        metrics = pod.client("status").call("GET", "/metrics")[1].decode()
        assert 'dayi_call_seconds_count{code="OK",method="Match"}' in metrics
        assert 'dayi_triton_seconds_count{network="encoder"}' in metrics


def test_logs_are_json_without_customers_words(cluster, traffic):
    lines = [json.loads(line) for line in cluster.log.splitlines()]
    assert {line["service"] for line in lines} == cluster.pods.keys() - {"triton"}
    assert [line for line in lines if line["level"] == "error"] == []
    assert not any(question in cluster.log for question in RIGHT)
