"""The reader's accuracy, through /v1/read and through chat over all of a set's paragraphs.

Usage: python benchmarks/reading.py DATA/reading/squad [--every 1] [--only read|chat]
"""

import argparse
import asyncio
import tempfile
from pathlib import Path
from statistics import fmean

import aiohttp
import uvloop
from server import KEY, ask_over_websocket, serving

from dayi_models.reading.examples import load
from dayi_models.reading.scoring import exact_match, f1

CALLERS = 2


def show(**columns):
    print(", ".join(f"{name} {100 * fmean(values):.1f}" for name, values in columns.items() if values), flush=True)


async def read_all(url, pairs):
    """The best span for each question and text, however unlikely."""
    turns = asyncio.Semaphore(CALLERS)

    async def read(question, text):
        body = {"question": question, "text": text, "always_answer": True}
        async with turns, session.post(url.replace("bots/default", "read"), json=body) as response:
            return (await response.json())["answers"][0]

    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {KEY}"}) as session:
        return await asyncio.gather(*(read(*pair) for pair in pairs))


def score_reading(url, examples):
    answerable = [example for example in examples if example.spans]
    half = len(answerable) // 2
    unrelated = list(zip(answerable, answerable[half:] + answerable[:half], strict=True))[::4]
    spans, *wrong = (
        uvloop.run(read_all(url, pairs))
        for pairs in (
            [(example.question, example.text) for example in answerable],
            [(one.question, other.text) for one, other in unrelated],
            [(example.question, example.text) for example in examples if not example.spans][::4],
        )
    )
    graded = [(span, example.answers) for span, example in zip(spans, answerable, strict=True)]
    show(
        exact_match=[exact_match(span["text"], answers) for span, answers in graded],
        f1=[f1(span["text"], answers) for span, answers in graded],
        answered=[span["confidence"] >= 0.5 for span in spans],
        unrelated_refused=[span["confidence"] < 0.5 for span in wrong[0]],
        unanswerable_refused=[span["confidence"] < 0.5 for span in wrong[1]],
    )


def quote_of(reply):
    return reply["sources"][0]["quote"] if reply["kind"] == "document" else ""


def score_chat(url, examples):
    answerable = [example for example in examples if example.spans]
    replies, seconds = uvloop.run(ask_over_websocket(url, [example.question for example in answerable], CALLERS))
    graded = [(reply, example.answers) for reply, example in zip(replies, answerable, strict=True)]
    given = [
        (reply, any(answer in reply["text"] for answer in answers)) for reply, answers in graded if quote_of(reply)
    ]
    show(
        chat_f1=[f1(quote_of(reply), answers) for reply, answers in graded],
        answered=[reply["kind"] == "document" for reply in replies],
        reply_holds_the_answer=[right for _, right in given],
        from_confidence_90=[right for reply, right in given if reply["confidence"] >= 0.9],
    )
    print(f"{len(replies) / seconds:.1f} questions a second")


def write_paragraphs(examples, folder):
    """One file each, with nothing in its name to help."""
    folder.mkdir()
    for number, text in enumerate(dict.fromkeys(example.text for example in examples)):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="Ask only every nth question.")
    parser.add_argument("--only", choices=["read", "chat"])
    options = parser.parse_args()
    examples = load([options.folder], "test")
    with tempfile.TemporaryDirectory() as scratch:
        documents = [] if options.only == "read" else [write_paragraphs(examples, Path(scratch, "documents"))]
        with serving(Path(scratch, "home"), *documents, DAYI_ADMIN_KEY=KEY) as (_, url):
            if options.only != "chat":
                score_reading(url, examples[:: options.every])
            if options.only != "read":
                score_chat(url, examples[:: options.every])


if __name__ == "__main__":
    main()
