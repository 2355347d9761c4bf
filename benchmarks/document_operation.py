"""Times a bot that has an FAQ and 1,000 pages: edits, /v1/read, and FAQ answers while documents are being read.

Usage: python benchmarks/document_operation.py DATA
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import aiohttp
import uvloop
from data_sets import questions, thousand_pages
from reading import read_all
from server import KEY, ask_over_websocket, dayi, peak_megabytes, serving

from dayi_models.reading.examples import load


async def timed(name, work):
    start = time.perf_counter()
    await work
    print(f"{name}: {time.perf_counter() - start:.2f} s", flush=True)


async def faq_beside_reading(url, asked, to_read):
    replies, _ = await ask_over_websocket(url, asked, 1)
    sure = [
        text
        for text, reply in zip(asked, replies, strict=True)
        if reply["kind"] == "faq" and reply["confidence"] > 0.75
    ]

    async def milliseconds():
        return median([1000 * (await ask_over_websocket(url, sure, 1))[1] / len(sure) for _ in range(5)])

    alone = await milliseconds()
    reading = asyncio.create_task(ask_over_websocket(url, to_read, 4))
    await asyncio.sleep(0.5)
    print(f"An FAQ answer: {alone:.1f} ms alone, {await milliseconds():.1f} ms while four callers ask the documents")
    assert reading.cancel(), "The reading ended before the timing did."
    await asyncio.gather(reading, return_exceptions=True)


async def operate(url, manual, asked, to_read):
    await faq_beside_reading(url, asked, to_read)
    for size in (40_000, 2_000_000):
        await timed(f"/v1/read of {size:,} characters", read_all(url, [("What is the locker code?", manual[:size])]))
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {KEY}"}, raise_for_status=True) as session:
        for name, text in (("page.md", "The locker code is 7731."), ("manual.md", f"{manual}\n\nWe shut at noon.")):
            await timed(f"PUT {name}, until it answers", session.put(f"{url}/documents/{name}", json={"text": text}))


def main():
    data = Path(sys.argv[1])
    manual = "\n\n".join(thousand_pages(data / "reading")[0])
    faq = data / "faq" / "banking77"
    asked = [text for text, _ in questions(faq / "valid.csv")[::10]]
    to_read = [example.question for example in load([data / "reading" / "squad"], "test")]
    with tempfile.TemporaryDirectory() as scratch:
        home, file = Path(scratch, "home"), Path(scratch, "manual.md")
        file.write_text(manual, "utf-8")
        print(f"dayi import: {dayi(home, 'import', file, faq / 'faq_10.csv', '--quick'):.0f} s")
        print(f"dayi ask: {dayi(home, 'ask', to_read[0]):.1f} s")
        start = time.perf_counter()
        with serving(home, file, "--quick", DAYI_ADMIN_KEY=KEY) as (process, url):
            print(f"dayi serve FILE again: {time.perf_counter() - start:.1f} s")
            uvloop.run(operate(url, manual, asked, to_read))
            print(f"Peak memory: {peak_megabytes(process)} MB")


if __name__ == "__main__":
    main()
