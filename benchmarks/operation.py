"""What it takes to run a large bot: importing, restarting, asking, editing and memory.

Usage: python benchmarks/operation.py DATA/faq/SET [--times 10] | DATA/pairs/SET --entries 10000
"""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

import aiohttp
from data_sets import pairs, questions, write_faq
from server import KEY, ask_over_websocket, dayi, peak_megabytes, serving

ADMIN = {"authorization": f"Bearer {KEY}"}


def enlarged(folder, times):
    """Its phrasings, and questions to ask. Each further copy of the entries is about a made-up product of its own."""
    rng = random.Random(0)
    products = ["", *("".join(rng.choices("bdfgklmnprstaeiou", k=7)) for _ in range(times - 1))]
    stored = [(f"{text} {product}", id + product) for product in products for text, id in questions(folder / "faq.csv")]
    return stored, [text for text, _ in questions(folder / "test.csv")]


def one_phrasing_each(folder, entries):
    """Likewise, from pairs that ask the same thing."""
    rewordings = {a: b for a, b, same in pairs(folder / "train.csv") if same}
    stored = list(rewordings)[:entries]
    return [(text, str(id)) for id, text in enumerate(stored)], [rewordings[text] for text in stored]


def show(name, value):
    print(name, value, sep=" | ", flush=True)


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
    parser.add_argument("--entries", type=int, help="Make a bot with this many entries, from a folder of pairs.")
    options = parser.parse_args()
    folder, entries = options.folder, options.entries
    stored, texts = one_phrasing_each(folder, entries) if entries else enlarged(folder, options.times)
    texts = random.Random(0).sample(texts, min(len(texts), 1000))

    with tempfile.TemporaryDirectory() as scratch:
        home, faq = Path(scratch, "home"), write_faq(Path(scratch, "faq.csv"), stored)
        show(f"dayi import --quick, {len(stored):,} phrasings", f"{dayi(home, 'import', faq, '--quick'):.0f} s")
        start = time.perf_counter()
        with serving(home, faq, "--quick", DAYI_ADMIN_KEY=KEY) as (process, url):
            asyncio.run(ask_over_websocket(url, texts[:1], 1))
            show("dayi serve FILE again, to the first answer", f"{time.perf_counter() - start:.1f} s")
            for name, asked in (("A question", texts), ("One of 2,000 characters", [" ".join(texts)[:2000]] * 20)):
                show(name, f"{1000 * asyncio.run(ask_over_websocket(url, asked, 1))[1] / len(asked):.1f} ms")
            asyncio.run(time_edit(url, texts))
            show("The server's peak memory", f"{peak_megabytes(process)} MB")


if __name__ == "__main__":
    main()
