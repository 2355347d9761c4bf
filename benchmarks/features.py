"""Times every feature through every interface that has it, in both languages, at the usual size and at ten times it.

Usage: python benchmarks/features.py DATA [--languages en zh] [--times 1 10]
"""

import argparse
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import fmean

import grpc
import uvloop
import workloads
from server import KEY, Client, ask_over_websocket, dayi, free_port, peak_megabytes, serving
from workloads import CALLS

from dayi.v1 import classifier_pb2, experts_pb2, knowledge_pb2, matcher_pb2, reader_pb2, similarity_pb2, summarizer_pb2
from dayi.v1.classifier_pb2_grpc import ClassifierServiceStub
from dayi.v1.experts_pb2_grpc import ExpertsServiceStub
from dayi.v1.knowledge_pb2_grpc import KnowledgeServiceStub
from dayi.v1.matcher_pb2_grpc import MatcherServiceStub
from dayi.v1.reader_pb2_grpc import ReaderServiceStub
from dayi.v1.similarity_pb2_grpc import SimilarityServiceStub
from dayi.v1.summarizer_pb2_grpc import SummarizerServiceStub
from dayi_gateway.decision import SURE

BOT = "default"


def seconds_each(call, bodies):
    """The mean. The first of several calls is left out, since it may load a model."""
    times = []
    for body in bodies:
        start = time.perf_counter()
        call(**body)
        times.append(time.perf_counter() - start)
    return fmean(times[1:] or times)


def grpc_calls(channel):
    """By feature. They take what the HTTP endpoints do."""

    def rpc(method, request):
        def call(**fields):
            return method(request(**fields), metadata=[("authorization", f"Bearer {KEY}")])

        return partial(call, bot=BOT) if "bot" in request.DESCRIPTOR.fields_by_name else call

    def of_question(call):
        return lambda question: call(question={"text": question})

    classify = rpc(ClassifierServiceStub(channel).Classify, classifier_pb2.ClassifyRequest)
    match = rpc(MatcherServiceStub(channel).Match, matcher_pb2.MatchRequest)
    reader, similarity = ReaderServiceStub(channel), SimilarityServiceStub(channel)
    knowledge = KnowledgeServiceStub(channel)

    def ask_entries(question):
        [result] = classify(questions=[{"text": question}]).results
        if not result.sure:
            [result] = match(queries=[{"question": {"text": question}, "candidates": result.candidates}]).results
        return max((one.confidence for one in result.candidates), default=0)

    return {
        "entries": ask_entries,
        "ask": of_question(rpc(reader.Find, reader_pb2.FindRequest)),
        "read": rpc(reader.Read, reader_pb2.ReadRequest),
        "similar": of_question(rpc(similarity.FindSimilar, similarity_pb2.FindSimilarRequest)),
        "compare": rpc(similarity.Compare, similarity_pb2.CompareRequest),
        "summarize": rpc(SummarizerServiceStub(channel).Summarize, summarizer_pb2.SummarizeRequest),
        "experts": of_question(rpc(ExpertsServiceStub(channel).RankExperts, experts_pb2.RankExpertsRequest)),
        "export": lambda: list(rpc(knowledge.ExportBot, knowledge_pb2.ExportBotRequest)(format="jsonl")),
        "edit": lambda id, **entry: rpc(knowledge.PutEntry, knowledge_pb2.PutEntryRequest)(entry={"id": id, **entry}),
        "import": rpc(knowledge.ImportFiles, knowledge_pb2.ImportFilesRequest),
    }


def over_websocket(url, texts):
    uvloop.run(ask_over_websocket(url, texts[:1], 1))
    return uvloop.run(ask_over_websocket(url, texts[1:], 1))[1] / len(texts[1:])


def time_calls(url, over_grpc, workload):
    """Yields a feature, an interface and the seconds."""
    client = Client(url)
    # Any other question goes on to the manual and the forum.
    known = [text for text in workload.entry_questions if over_grpc["entries"](text) >= SURE][:300]
    yield "ask, for an entry", "WebSocket", over_websocket(url, known)
    yield "ask, for an entry", "HTTP", seconds_each(partial(client.call, "ask"), [{"question": one} for one in known])
    yield "ask, for an entry", "gRPC", seconds_each(over_grpc["entries"], [{"question": one} for one in known])
    for feature, bodies in workload.bodies.items():
        name, path = {"ask": "ask, for a document"}.get(feature, feature), {"read": "/v1/read"}.get(feature, feature)
        yield name, "HTTP", seconds_each(partial(client.call, path), bodies[:CALLS])
        yield name, "gRPC", seconds_each(over_grpc[feature], bodies[CALLS : 2 * CALLS])
        if feature == "ask":
            yield name, "WebSocket", over_websocket(url, [body["question"] for body in bodies[2 * CALLS : 3 * CALLS]])
    yield "export", "HTTP", seconds_each(partial(client.send, "export", "GET"), [{}] * 3)
    yield "export", "gRPC", seconds_each(over_grpc["export"], [{}] * 3)

    # These come last, since they start training.
    edits = [{"id": str(id), "question": text, "answer": "Yes."} for id, text in enumerate(known[:10])]
    yield "edit", "HTTP", seconds_each(lambda id, **entry: client.call(f"entries/{id}", "PUT", **entry), edits[:5])
    yield "edit", "gRPC", seconds_each(over_grpc["edit"], edits[5:])
    sheet = workload.files[0].read_bytes()
    upload = partial(client.send, "/v1/bots/second/imports?name=faq.csv", "POST", sheet)
    yield "import the sheet, to stored", "HTTP", seconds_each(upload, [{}])
    upload = partial(over_grpc["import"], bot="third", files=[{"name": "faq.csv", "content": sheet}])
    yield "import the sheet, to stored", "gRPC", seconds_each(upload, [{}])


def measure(data, language, times):
    with tempfile.TemporaryDirectory() as scratch:
        workload, home, port = workloads.make(data, language, times, Path(scratch)), Path(scratch, "home"), free_port()
        yield "import all, to trained", "command line", dayi(home, "import", *workload.files, "--quick", "--public")
        yield "ask, for a document", "command line", dayi(home, "ask", workload.bodies["ask"][-1]["question"])
        yield "export", "command line", dayi(home, "export", Path(scratch, "export.jsonl"))
        yield "duplicates", "command line", dayi(home, "duplicates")
        start = time.perf_counter()
        with (
            serving(home, "--quick", "--grpc-port", port, DAYI_ADMIN_KEY=KEY) as (process, url),
            grpc.insecure_channel(f"127.0.0.1:{port}") as channel,
        ):
            yield "start-up", "command line", time.perf_counter() - start
            yield from time_calls(url, grpc_calls(channel), workload)
            print(f"{language} × {times}: the server's peak memory was {peak_megabytes(process)} MB", flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--languages", nargs="+", default=list(workloads.SETS))
    parser.add_argument("--times", nargs="+", type=int, default=[1, 10])
    options, table = parser.parse_args(), {}
    columns = [(language, times) for language in options.languages for times in options.times]
    for language, times in columns:
        for feature, interface, seconds in measure(options.data, language, times):
            shown = f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
            table.setdefault((feature, interface), []).append(shown)
            print(language, times, feature, interface, shown, file=sys.stderr)
    print("feature", "interface", *(f"{language} × {times}" for language, times in columns), sep=" | ")
    for row, figures in sorted(table.items()):
        print(*row, *figures, sep=" | ")


if __name__ == "__main__":
    main()
