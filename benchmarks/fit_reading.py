"""Fits the curve that turns a reading and its passage's retrieval scores into a reply's confidence.

Usage: python benchmarks/fit_reading.py DATA/reading
It prints the weights for dayi_services/reader/finding.py. The questions are the train files' held-out articles, with a
fifth of their paragraphs taken away so that some have no answer, and those of benchmarks/manuals.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from data_sets import MANUAL_QUESTIONS, MANUALS, rows
from reading import write_paragraphs
from server import dayi

from dayi.v1.question_pb2 import Question
from dayi_models.faq.fitting import fit_curve
from dayi_models.reading import catalog
from dayi_models.reading.examples import hold_out, load
from dayi_models.reading.reader import Reader
from dayi_runtime.language import script
from dayi_runtime.replica import Snapshot
from dayi_runtime.settings import Settings
from dayi_services.knowledge.changes import changes_since
from dayi_services.knowledge.database import Database
from dayi_services.reader import finding
from dayi_services.reader.view import ReaderView

MOST_QUESTIONS = 250
SETS = {"en": ["squad"], "zh": ["zh_drcd", "zh_cmrc", "squad"]}  # as each reader was trained
# By whether the manuals answer. Together, the two kinds count about the same, as they may in real traffic.
MANUAL_WEIGHTS = {True: 3, False: 6}

reader = cache(lambda name: Reader.load(catalog.folder_of(name)))


def readings(documents, asked):
    """For each question and the words that a right reply holds: each reading's signs, and whether it is right."""
    with tempfile.TemporaryDirectory() as home:
        dayi(home, "import", *documents)
        settings = Settings(home=home)
        [change] = changes_since(Database(settings), 0, "default", "documents").bots
        items = {document.id: document for document in change.documents}
        view = ReaderView(settings, Snapshot(items, frozenset(items), change.release), None)

    def read(question, answers):
        found = finding.readings(
            view, Question(text=question), lambda text: reader(catalog.choose(None, question, text))
        )
        shown = [(one.signs, one.sentence.before + one.sentence.marked + one.sentence.after) for one in found]
        return [(signs, any(answer in text for answer in answers)) for signs, text in shown]

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(read, *zip(*asked, strict=True)))


def held_out_readings(folders, language):
    held = [example for example in hold_out(load(folders, "train"))[1] if example.spans]
    held = [example for example in held if script(example.question) == language]
    missing = set(list(dict.fromkeys(example.text for example in held))[::5])
    with tempfile.TemporaryDirectory() as scratch:
        documents = write_paragraphs([one for one in held if one.text not in missing], Path(scratch, "documents"))
        asked = held[:: 1 + len(held) // MOST_QUESTIONS]
        return readings([documents], [(example.question, example.answers) for example in asked])


def manual_readings(language, answerable):
    asked = [row for row in rows(MANUAL_QUESTIONS) if script(row["question"]) == language]
    asked = [
        (row["question"], [row["reply_holds"]] * answerable) for row in asked if bool(row["reply_holds"]) == answerable
    ]
    return readings([path for path in MANUALS.iterdir() if script(path.stem) == language], asked)


def fit(curve, groups):
    """Only a question's likeliest reading can become its reply, so the curve is fitted on those, a few times over."""
    questions = [(found, weight) for group, weight in groups for found in group if found]
    for _ in range(4):
        best = [(*max(found, key=lambda one: np.dot(curve, one[0])), weight) for found, weight in questions]
        curve = fit_curve(*zip(*best, strict=True))
    return [round(weight, 2) for weight in curve]


def main():
    for language, names in SETS.items():
        groups = [(held_out_readings([Path(sys.argv[1], name) for name in names], language), 1)]
        groups += [(manual_readings(language, answerable), weight) for answerable, weight in MANUAL_WEIGHTS.items()]
        print(language, fit(finding.CURVES[language], groups), flush=True)


if __name__ == "__main__":
    main()
