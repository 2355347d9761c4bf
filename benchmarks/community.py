"""The experts' and the summarizer's accuracy and speed, through the installed product.

Usage: python benchmarks/community.py DATA experts | summaries | speed | interference
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import uvloop
from data_sets import MANUALS, objects, questions, split_by_date
from rouge import rouge
from server import KEY, Client, ask_over_websocket, dayi, serving

SUMMARIES = {"techsumbench": {"max_sentences": 5}, "mediqa": {"max_sentences": 5}, "zh_dureader": {"max_chars": 100}}


def experts(data, home):
    travel = data / "threads/travel/threads.jsonl"
    earlier, later = split_by_date(travel, history := home.with_name("history.jsonl"))
    print(f"dayi import of all of it: {dayi(home.with_name('all'), 'import', travel):.0f} s", flush=True)
    answered, accepted = Counter(), Counter()
    for answer in (answer for thread in earlier for answer in thread["answers"] if answer["author"]):
        answered[answer["author"]] += 1
        accepted[answer["author"]] += answer["accepted"]
    reciprocals, firsts, times = [], [], []
    with serving(home, history, DAYI_ADMIN_KEY=KEY) as (_, url):
        client = Client(url)

        def ranked(thread, **fields):
            return [expert["id"] for expert in client.call("experts", question=thread["question"], **fields)["experts"]]

        for thread in later:
            if (best := next((one["author"] for one in thread["answers"] if one["accepted"]), None)) not in answered:
                continue
            start = time.perf_counter()
            top = ranked(thread, top=100)
            times.append(time.perf_counter() - start)
            top = top if best in top else ranked(thread, top=len(answered))
            reciprocals.append(1 / (top.index(best) + 1) if best in top else 0)
            if len(known := sorted({one["author"] for one in thread["answers"]} & answered.keys())) > 1:
                by_rate = max(known, key=lambda id: (accepted[id] + 0.3) / (answered[id] + 1))
                firsts.append([ranked(thread, among=known)[0] == best, by_rate == best, 1 / len(known)])
    print(f"MRR {np.mean(reciprocals):.3f} over {len(reciprocals):,} threads, {1000 * np.median(times):.1f} ms each")
    print("First among {:,}: {:.1%}; by accept rate {:.1%}; by chance {:.1%}".format(len(firsts), *np.mean(firsts, 0)))


def summaries(data, home):
    """The ablation takes votes away, or changes the paper's weights, so that part runs in this process."""
    from dayi.v1.summarizer_pb2 import GivenAnswer
    from dayi_models.encoder import catalog
    from dayi_models.summary.choosing import Limits
    from dayi_models.summary.summarizer import PRESETS, Preset
    from dayi_services.spaces import space_of
    from dayi_services.summarizer.answers import summarize_answers

    with serving(home, data / "threads/zh_zhihu", DAYI_ADMIN_KEY=KEY) as (_, url):
        client = Client(url)
        for name, length in SUMMARIES.items():
            threads = objects(data / "summaries" / name / "test.jsonl")
            # Only one set has votes. None is told which answer was accepted, since references come from that one.
            given = [
                [{key: one[key] for key in one.keys() & {"text", "sentences", "votes"}} for one in thread["answers"]]
                for thread in threads
            ]

            def report(label, texts, name=name, threads=threads):
                scores = [rouge(text, thread["references"]) for text, thread in zip(texts, threads, strict=True)]
                print("{}, {}: {:.1f} / {:.1f}".format(name, label, *np.mean(scores, 0)), flush=True)

            asked = [(thread["question"], answers) for thread, answers in zip(threads, given, strict=True)]
            for preset in ("default", "paper"):
                calls = (
                    client.call("summarize", question=question, answers=answers, preset=preset, **length)
                    for question, answers in asked
                )
                report(preset, [result["text"] for result in calls])
            if name == "techsumbench":
                space = space_of(catalog.ENGLISH)
                for label, without in ((label, sign) for label in ("default", "paper") for sign in ("novelty", "rank")):
                    full = PRESETS[label]
                    preset = Preset({**full.weights, without: 0}, full.balance, full.encoded_words)
                    texts = [
                        summarize_answers(
                            question, [GivenAnswer(**one) for one in answers], {}, space, preset, Limits(5, 10**6)
                        ).text
                        for question, answers in asked
                    ]
                    report(f"{label} without {without}", texts)


def speed(data, home):
    zhihu = objects(data / "threads/zh_zhihu/threads.jsonl")
    largest = max(zhihu, key=lambda thread: len(thread["answers"]))
    dayi(home, "import", data / "threads/matheducators", data / "threads/zh_zhihu", "--public")
    dayi(home, "export", export := home.with_name("export.jsonl"))
    twenty = {"English": [], "Chinese": []}
    for thread in objects(export):
        if len(thread.get("answers", ())) >= 15:
            twenty["English" if thread["question"].isascii() else "Chinese"].append(
                thread | {"answers": thread["answers"][:20]}
            )
    with serving(home, DAYI_ADMIN_KEY=KEY) as (_, url):
        client = Client(url)

        def seconds(path, **body):
            start = time.perf_counter()
            result = client.call(path, **body)
            assert result["text"] and result.get("kind", "community") == "community", result
            return time.perf_counter() - start

        for language, threads in twenty.items():
            times = [seconds("summarize", question=one["question"], answers=one["answers"]) for one in threads]
            print(
                f"{language}, {len(times)} threads: first {times[0]:.2f} s, "
                f"median {np.median(times[1:]):.2f} s, slowest {max(times[1:]):.2f} s"
            )
        for path, body in (("summarize", {"answers": largest["answers"]}), ("ask", {})):
            first, second = (seconds(path, question=largest["question"], **body) for _ in range(2))
            print(f"/{path}, {len(largest['answers']):,} answers: {first:.2f} s, and then {second:.2f} s")


def interference(data, home):
    tested = questions(data / "faq/clinc150/test.csv")
    unrelated = [*(path for path in MANUALS.iterdir() if path.name.isascii()), data / "threads/beer"]
    for label, paths in (("Alone", [data / "faq/clinc150/faq.csv"]), ("With manuals and threads", unrelated)):
        with serving(home, *paths, "--quick") as (_, url):
            replies, _ = uvloop.run(ask_over_websocket(url, [text for text, _ in tested], 4))
        outcomes = list(zip(replies, [id for _, id in tested], strict=True))
        right = np.mean([reply["kind"] == "faq" and reply["sources"][0]["id"] == id for reply, id in outcomes if id])
        refused = np.mean([reply["kind"] in ("clarify", "no_answer") for reply, id in outcomes if not id])
        kinds = json.dumps(Counter(reply["kind"] for reply in replies))
        print(f"{label}: {right:.1%} answered rightly, {refused:.1%} refused; {kinds}", flush=True)


def main():
    tasks = {task.__name__: task for task in (experts, summaries, speed, interference)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("task", choices=tasks)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tasks[options.task](options.data, Path(scratch, "home"))


if __name__ == "__main__":
    main()
