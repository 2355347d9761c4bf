"""What it takes to run a bot: importing, restarting, memory, edits, and a question through each interface.

Usage: python benchmarks/operation.py DATA/faq/SET [--times 10]
"""

import argparse
import asyncio
import csv
import random
import re
import socket
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp
import grpc
from data_sets import questions
from server import KEY, ask_over_websocket, dayi, serving

from dayi.v1 import classifier_pb2, classifier_pb2_grpc, matcher_pb2, matcher_pb2_grpc, question_pb2

ADMIN = {"authorization": f"Bearer {KEY}"}


def enlarged(faq, times, target):
    """Each further copy of the entries is about a made-up product of its own."""
    rng = random.Random(0)
    with target.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "question", "answer"])
        for copy in range(times):
            product = "".join(rng.choices("bdfgklmnprstaeiou", k=7)) if copy else ""
            writer.writerows([f"{id}{product}", f"{text} {product}", f"[{id}]"] for text, id in questions(faq))
    return target


def show(name, value):
    print(name, value, sep=" | ", flush=True)


async def each(call, texts):
    start = time.perf_counter()
    for text in texts:
        await call(text)
    return f"{(time.perf_counter() - start) / len(texts) * 1000:.2f} ms"


async def time_interfaces(url, grpc_port, texts):
    _, seconds = await ask_over_websocket(url, texts, 1)
    show("A question over WebSocket", f"{seconds / len(texts) * 1000:.2f} ms")
    async with aiohttp.ClientSession() as session, grpc.aio.insecure_channel(f"127.0.0.1:{grpc_port}") as channel:
        classifier = classifier_pb2_grpc.ClassifierServiceStub(channel)
        matcher = matcher_pb2_grpc.MatcherServiceStub(channel)

        async def over_http(text):
            await (await session.post(f"{url}/ask", json={"question": text})).json()

        async def over_grpc(text):
            question, metadata = question_pb2.Question(text=text), tuple(ADMIN.items())
            request = classifier_pb2.ClassifyRequest(bot="default", questions=[question])
            [result] = (await classifier.Classify(request, metadata=metadata)).results
            if not result.sure:
                query = matcher_pb2.MatchQuery(question=question, candidates=result.candidates)
                await matcher.Match(matcher_pb2.MatchRequest(bot="default", queries=[query]), metadata=metadata)

        show("A question over HTTP", await each(over_http, texts))
        show("A question over gRPC", await each(over_grpc, texts))
        show("A question of 2,000 characters over HTTP", await each(over_http, [" ".join(texts)[:2000]] * 20))


async def time_edit(url, texts):
    async with aiohttp.ClientSession(headers=ADMIN) as session:

        async def ask(text):
            return await (await session.post(f"{url}/ask", json={"question": text})).json()

        async def releases():
            return await (await session.get(f"{url}/releases")).json()

        before, start = await releases(), time.perf_counter()
        await session.put(f"{url}/entries/new", json={"question": "Do you sell unicycles?", "answer": "Yes."})
        while [source["id"] for source in (await ask("do you also sell unicycles"))["sources"]] != ["new"]:
            assert time.perf_counter() < start + 30, "The new entry never answered."
            await asyncio.sleep(0.02)
        show("A new entry answers a rewording after", f"{time.perf_counter() - start:.2f} s")
        waits, ends = [], None
        while ends is None or time.perf_counter() < ends:  # on past the loading of the release
            asked = time.perf_counter()
            await ask(texts[len(waits) % len(texts)])
            waits.append((time.perf_counter() - asked) * 1000)
            await asyncio.sleep(0.05)
            if ends is None and await releases() != before:
                ends = time.perf_counter() + 5
        show("Replies while it retrains: median, worst", f"{statistics.median(waits):.0f} ms, {max(waits):.0f} ms")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--times", type=int, default=1, help="Make the bot this many times as large.")
    options = parser.parse_args()
    texts = [text for text, _ in questions(options.folder / "test.csv")]
    texts = random.Random(0).sample(texts, min(len(texts), 1000))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        grpc_port = listener.getsockname()[1]

    with tempfile.TemporaryDirectory() as scratch:
        home, faq = Path(scratch, "home"), enlarged(options.folder / "faq.csv", options.times, Path(scratch, "faq.csv"))
        show("dayi --help", f"{statistics.median(dayi(home, '--help') for _ in range(5)):.2f} s")
        show(f"dayi import, {len(questions(faq)):,} phrasings", f"{dayi(home, 'import', faq):.0f} s")
        show("dayi ask", f"{statistics.median(dayi(home, 'ask', text) for text in texts[:3]):.1f} s")
        restarts = []
        for _ in range(3):
            start = time.perf_counter()
            with serving(home, faq) as (_, url):
                asyncio.run(ask_over_websocket(url, texts[:1], 1))
                restarts.append(time.perf_counter() - start)
        show("dayi serve FILE again, to the first answer", f"{statistics.median(restarts):.1f} s")
        with serving(home, faq, "--grpc-port", grpc_port, DAYI_ADMIN_KEY=KEY) as (process, url):
            asyncio.run(time_interfaces(url, grpc_port, texts))
            asyncio.run(time_edit(url, texts))
            status = Path(f"/proc/{process.pid}/status").read_text()
            show("The server's peak memory", f"{int(re.search(r'VmHWM:[^0-9]*([0-9]+)', status)[1]) / 1024:.0f} MB")


if __name__ == "__main__":
    main()
