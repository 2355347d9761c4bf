"""A cluster against one process: the same answers, the CPU that they cost, many sockets, and overload.

Usage, after `make test-cluster`: python benchmarks/cluster_cost.py DATA/faq/banking77 [--split valid]
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import aiohttp
import msgspec
import numpy as np
import uvloop
from data_sets import questions
from server import ask_over_websocket, dayi, serving

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from cluster.pods import Cluster
from cluster.servers import Postgres
from dayi_cli.lifecycle import allow_many_sockets

ROUNDS, CALLERS, SOCKETS, FLOOD_SECONDS = 3, 32, 5_000, 30


def cpu_seconds(pid):
    """With its children, since Triton runs each model in one."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = [child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()]
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def measure(url, pids, asked, sessions=False):
    """The replies, how many came a second, and each process's milliseconds of CPU for one."""
    before = {name: cpu_seconds(pid) for name, pid in pids.items()}
    replies, seconds = uvloop.run(ask_over_websocket(url, asked, CALLERS, sessions))
    assert not any(reply["degraded"] for reply in replies)
    cost = {name: 1000 * (cpu_seconds(pid) - before[name]) / len(asked) for name, pid in pids.items()}
    return replies, len(asked) / seconds, cost


def outcome(reply):
    return reply["kind"], reply["candidates"][0]["id"] if reply["candidates"] else None


async def crowd(url, asked, capacity, gateway):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        idle, sockets = megabytes(gateway), [await session.ws_connect(f"{url}/chat") for _ in range(SOCKETS)]
        frames = [msgspec.json.encode({"question": question}) for question in asked]
        waits = defaultdict(list)

        async def ask(socket, number, due):
            await socket.send_frame(frames[number % len(frames)], aiohttp.WSMsgType.TEXT)
            reply = msgspec.json.decode(await socket.receive_str())
            fate = reply["error"]["code"] if "error" in reply else "degraded" if reply["degraded"] else "answered"
            waits[fate].append((due, time.monotonic() - due))

        await asyncio.gather(*(ask(socket, number, time.monotonic()) for number, socket in enumerate(sockets)))
        slowest = max(wait for _, wait in waits["answered"])
        print(f"{SOCKETS} sockets: gateway {idle} to {megabytes(gateway)} MB. All asking at once: ", end="")
        print(f"{len(waits['answered'])} answered, the last after {slowest:.1f} s")

        async def ask_on_time(socket, first):
            """A wait counts from when the question was due, so a late client hides nothing."""
            for number in range(first, int(3 * capacity * FLOOD_SECONDS), SOCKETS):
                await asyncio.sleep((due := start + number / (3 * capacity)) - time.monotonic())
                await ask(socket, number, due)

        await asyncio.sleep(3)
        waits, start, memory = defaultdict(list), time.monotonic(), []
        flood = asyncio.gather(*(ask_on_time(socket, first) for first, socket in enumerate(sockets)))
        while not (await asyncio.wait([flood], timeout=5))[0]:
            memory.append(megabytes(gateway))
        await flood
        print(f"{3 * capacity:.0f} questions a second for {FLOOD_SECONDS} s: gateway {memory} MB")
        print(f"  the first refusal after {min(sum(one) for one in waits['overloaded']) - start:.1f} s")
        for name, found in waits.items():
            median, slow = np.percentile([1000 * wait for _, wait in found], [50, 99])
            print(f"  {name}: {len(found) / FLOOD_SECONDS:.0f} a second, median {median:.0f} ms, p99 {slow:.0f} ms")


def compare(home, database, overlay, asked):
    with (
        serving(home, DAYI_DATABASE_URL=database) as (process, alone),
        Cluster(home, database, overlay=overlay) as cluster,
    ):
        url, pids = (
            f"{cluster.gateways[0].url}/v1/bots/default",
            {pod.name: pod.process.pid for pod in cluster.everything},
        )
        ratios, rates, total = [], [], Counter()
        for _ in range(ROUNDS):
            expected, rate_alone, cost_alone = measure(alone, {"serve": process.pid}, asked)
            replies, rate, cost = measure(url, pids, asked)
            ratios.append(sum(cost.values()) / cost_alone["serve"])
            rates.append(rate)
            total.update(cost | cost_alone)
        same = np.mean([outcome(one) == outcome(other) for one, other in zip(expected, replies, strict=True)])
        print(f"\n{overlay}: the same kind and entry {same:.2%}")
        print(f"{statistics.median(rates):.0f} a second, against {rate_alone:.0f}")
        print(f"CPU ratio {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
        print("ms of CPU a question:", {name: round(cost / ROUNDS, 3) for name, cost in total.items()})
        print(
            "with sessions:",
            {name: round(cost, 3) for name, cost in measure(url, pids, asked, sessions=True)[2].items()},
        )
        print("MB:", {name: megabytes(pid) for name, pid in pids.items()})
        if overlay == "gpu":
            uvloop.run(crowd(url, asked, statistics.median(rates), pids["gateway"]))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    asked = [question for question, _ in questions(arguments.folder / f"{arguments.split}.csv")]
    allow_many_sockets()
    with Postgres() as postgres, tempfile.TemporaryDirectory() as scratch:
        home, database = Path(scratch, "home"), postgres.new_database()
        dayi(home, "import", arguments.folder / "faq.csv", "--quick", DAYI_DATABASE_URL=database)
        for overlay in ("cpu", "gpu"):  # Here, the second runs on Triton's Python backend.
            compare(home, database, overlay, asked)


if __name__ == "__main__":
    main()
