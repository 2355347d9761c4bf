"""Builds the release of a bot's threads and labelled pairs, in the worker."""

import shutil
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from dayi_models.experts.history import History
from dayi_models.experts.lessons import count_dated, lessons
from dayi_models.experts.ranking import EXPERTISE_FILE, INTEREST_FILE
from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.progress import Progress
from dayi_models.rcnn.inference import TAUGHT_FILE, TWINS_FILE
from dayi_models.similarity.indexing import Earlier, index_questions, usual_cosine
from dayi_models.similarity.judge import LABELS_FILE
from dayi_models.similarity.space import VECTORS_FILE, Space
from dayi_models.similarity.teaching import learn
from dayi_services.archive.answerers import answered
from dayi_services.archive.release import Listing, Manifest, read_outlines
from dayi_services.jobs.messages import ThreadsJob

_LEAST_FOR_EXPERTS = 2_000  # answers with authors and dates
_GROWTH = 1.2  # The experts' network reads fresh signs, so it lasts until the history has grown this much.


def build_release(job: ThreadsJob, report: Progress) -> None:
    folder, outlines, space = Path(job.folder), Path(job.outlines), Space(Vectorizer(job.encoder))
    previous = Path(job.previous or "")
    before = Manifest.load(previous) if job.previous else Manifest(job.encoder)
    manifest = Manifest(job.encoder, pairs_revision=job.pairs_revision)

    def keep(names: Iterable[str]) -> None:
        for name in before.sizes.keys() & names:
            shutil.copy(previous / name, folder)

    manifest.has_bodies = Listing.save(read_outlines(outlines), folder)
    listing = Listing(folder)
    threads = (thread for thread in read_outlines(outlines) if thread.answers)
    history = History.empty().extended(
        one for thread in threads for one in answered(thread, listing.place(thread.id) or 0)
    )
    history.save(folder)
    outlines.unlink()

    if questions := list(listing.questions):
        earlier = Earlier(previous, Listing(previous).questions, before.trained_on) if before.threads else None
        manifest.trained_on = index_questions(questions, space, earlier, folder, report)
        manifest.threads, manifest.usual_cosine = len(questions), usual_cosine(folder)

    dated = count_dated(history.answers)
    if (
        manifest.trained_on == before.trained_on
        and before.answers_learnt / _GROWTH < dated < before.answers_learnt * _GROWTH
    ):
        keep([INTEREST_FILE, EXPERTISE_FILE])
        manifest.answers_learnt = before.answers_learnt
    elif dated >= _LEAST_FOR_EXPERTS:
        _train_experts(history, folder, report)
        manifest.answers_learnt = dated

    if before.pairs_revision == job.pairs_revision:
        keep([LABELS_FILE, TWINS_FILE, TAUGHT_FILE])
        manifest.curve = before.curve
    elif job.pairs:
        manifest.curve = learn(job.pairs, space, folder, report)
    manifest.save(folder)


def _train_experts(history: History, folder: Path, report: Progress) -> None:
    from dayi_models.experts.training import train

    report("Replaying who answered", 0)
    vectors = np.load(folder / VECTORS_FILE, mmap_mode="r")
    replayed = list(lessons(history.answers, lambda rows: vectors[rows].astype(np.float32)))
    report("Replaying who answered", 1)
    train(replayed, folder, report)
