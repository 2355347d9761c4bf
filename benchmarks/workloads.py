"""A bot with entries, a manual and a forum, and the calls to make of it, at a usual size and at a multiple of it."""

import random
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from data_sets import objects, pairs, questions, write_faq, write_objects

from dayi_models.reading.examples import load

SETS = {"en": ("clinc150", "squad", "travel", "quora"), "zh": ("zh_cic", "zh_cmrc", "zh_egret", "zh_bq")}
CHARACTERS_A_PAGE = {"en": 3000, "zh": 800}
CALLS = 15  # of each kind through each interface, and no two alike, so that no cache answers


class Workload(NamedTuple):
    files: list[Path]
    entry_questions: list[str]
    bodies: dict[str, list[dict]]  # by feature


def make(data, language, times, folder):
    rng, (faq, reading, forum, compared) = random.Random(0), SETS[language]
    page, count = CHARACTERS_A_PAGE[language], 3 * CALLS + 1
    stored = rng.sample(questions(data / "faq" / faq / "faq.csv"), 1000 * times)
    examples = [one for one in load([data / "reading" / reading], "test") if one.spans]
    paragraphs = list(dict.fromkeys(one.text for one in examples))
    manual = "\n\n".join(paragraphs)[: 10 * times * page]
    (folder / "manual.md").write_text(manual, "utf-8")
    answerable = rng.sample([one for one in examples if one.text in manual], count)
    threads = [one for one in objects(data / "threads" / forum / "threads.jsonl") if one["answers"]]
    later = [{"question": one["question"]} for one in threads[-count:]]
    labelled = iter(pairs(data / "pairs" / compared / "valid.csv"))
    prose = cycle(paragraphs)

    def around(text):
        others = "\n\n".join(rng.sample(paragraphs, 60))[: max(0, times * page - len(text))]
        return f"{others[: len(others) // 2]}\n\n{text}\n\n{others[len(others) // 2 :]}"

    return Workload(
        [
            write_faq(folder / "faq.csv", stored),
            folder / "manual.md",
            write_objects(folder / "threads.jsonl", threads[: 200 * times]),
        ],
        [text for text, id in rng.sample(questions(data / "faq" / faq / "test.csv"), 1000) if id],
        {
            "ask": [{"question": one.question} for one in answerable],
            "read": [{"question": one.question, "text": around(one.text)} for one in answerable],
            "similar": later,
            "compare": [{"pairs": [{"a": a, "b": b} for a, b, _ in islice(labelled, 5 * times)]} for _ in range(count)],
            "summarize": [
                {"question": one.question, "answers": [{"text": text} for text in islice(prose, 4 * times)]}
                for one in answerable
            ],
            "experts": later,
        },
    )
