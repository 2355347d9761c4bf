"""Reads the public data sets. `docs/benchmarks.md` gives their layout and credits."""

import csv
import json
from collections import defaultdict
from pathlib import Path

from dayi_models.faq.content import Entry
from dayi_models.reading.examples import load

PAGES, WORDS_A_PAGE = 1_000, 500
# Written and labelled by a model, in the way that customers ask.
MANUALS = Path(__file__).with_name("manuals")
MANUAL_QUESTIONS = Path(__file__).with_name("manual_questions.csv")


def rows(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def questions(path):
    """Pairs of a question and its entry's id, which is empty when it should be refused."""
    return [(row["question"].strip(), row["id"]) for row in rows(path) if row["question"].strip()]


def write_faq(path, labelled):
    """From pairs of a question and its entry's id."""
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "question", "answer"), *((id, text, f"[{id}]") for text, id in labelled)])
    return path


def write_objects(path, items):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(item) + "\n" for item in items)
    return path


def pairs(path):
    return [(row["a"], row["b"], row["duplicate"] == "1") for row in rows(path)]


def objects(path):
    with Path(path).open(encoding="utf-8") as file:
        return list(map(json.loads, file))


def split_by_date(path, history):
    """Writes the first 80% of the threads to `history`, and returns them and the rest."""
    threads = sorted(objects(path), key=lambda thread: thread["date"])
    earlier, later = threads[: int(0.8 * len(threads))], threads[int(0.8 * len(threads)) :]
    write_objects(history, earlier)
    return earlier, later


def phrasings_by_id(pairs):
    grouped = defaultdict(list)
    for question, id in pairs:
        grouped[id].append(question)
    return grouped


def entries(path):
    return [Entry(id, texts[0], texts) for id, texts in phrasings_by_id(questions(path)).items()]


def thousand_pages(data):
    """SQuAD's test paragraphs first, and then others until the pages are full."""
    examples = load([data / "squad", data / "covid"], "test") + load([data / "squad"], "train")
    paragraphs, words = [], 0
    for text in dict.fromkeys(example.text for example in examples):
        if words < PAGES * WORDS_A_PAGE:
            paragraphs.append(text)
            words += len(text.split())
    return paragraphs, words
