"""From a laptop to a cluster whose traces are collected."""

from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from cluster.pods import Cluster
from cluster.traffic import RIGHT, fill, verdict
from product import answered, dayi_json, eventually

pytestmark = pytest.mark.cluster


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.spans = []

    def Export(self, request, context):
        for source in request.resource_spans:
            service = next(one.value.string_value for one in source.resource.attributes if one.key == "service.name")
            self.spans += [(service, span) for scope in source.scope_spans for span in scope.spans]
        return trace_service_pb2.ExportTraceServiceResponse()


@pytest.fixture(scope="module")
def collector():
    server, collector = grpc.server(ThreadPoolExecutor(2)), Collector()
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, server)
    collector.url = f"http://127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield collector
    server.stop(0)


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    fill(laptop := tmp_path_factory.mktemp("laptop") / "home")
    dayi_json(laptop, "export", file := laptop.with_name("bot.jsonl"), DAYI_DATABASE_URL="")
    return file.read_bytes()


@pytest.fixture(scope="module")
def gateway(postgres, collector, export, tmp_path_factory):
    tracing = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url, "OTEL_BSP_SCHEDULE_DELAY": "200"}
    with Cluster(
        tmp_path_factory.mktemp("moved") / "home", postgres.new_database(), overlay="cpu", **tracing
    ) as cluster:
        [gateway] = cluster.gateways
        assert gateway.call("POST", "/v1/bots/default/imports?name=bot.jsonl", export)[0] == 200
        eventually(lambda: len(gateway.releases()) == 3)
        yield gateway


def test_an_export_arrives_whole_and_answers_alike(gateway, export):
    assert sorted(gateway.call("GET", "/v1/bots/default/export")[1].splitlines()) == sorted(export.splitlines())
    assert {verdict(question, 200, gateway.ask(question)) for question in RIGHT} == {"right"}


def test_one_trace_crosses_the_hops_and_holds_no_question(gateway, collector):
    trace = "ab" * 16
    asked = {"question": "How can I descale my kettle?"}
    gateway.call("POST", "/v1/bots/default/ask", asked, traceparent=f"00-{trace}-{'cd' * 8}-01")
    hops = {
        f"dayi-{name}" for name in "gateway classifier matcher reader similarity summarizer experts knowledge".split()
    }
    eventually(lambda: {service for service, span in collector.spans if span.trace_id.hex() == trace} == hops)
    assert not any(b"descale" in span.SerializeToString() for _, span in collector.spans)


def test_what_postgresql_cannot_hold_is_a_clear_error_and_any_text_is_kept(gateway):
    entry = {"question": "What is \x00?", "answer": "A NUL: \x00, and 😀."}
    status, refused = gateway.call("PUT", "/v1/bots/odd/entries/a%00b", entry)
    assert (status, "NUL" in refused["error"]["message"]) == (400, True)
    gateway.put("odd", "nul", **entry)
    assert gateway.ask(entry["question"], "odd", session="\x00")["text"] == entry["answer"]
    gateway.put_document("odd", "nul.txt", "Before \x00 after.")
    assert [one["id"] for one in gateway.call("GET", "/v1/bots/odd/documents")[1]["documents"]] == ["nul.txt"]
    assert answered(gateway.ask("When are you open?")) == "hours"
