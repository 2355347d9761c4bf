"""Builds the release of a bot's threads and labelled pairs, in the worker."""

import shutil
from pathlib import Path

from dayi_models.faq.vectorizer import Vectorizer
from dayi_models.progress import Progress
from dayi_models.rcnn.inference import TAUGHT_FILE, TWINS_FILE
from dayi_models.similarity.indexing import Earlier, index_questions, usual_cosine
from dayi_models.similarity.judge import LABELS_FILE
from dayi_models.similarity.space import Space
from dayi_models.similarity.teaching import learn
from dayi_services.archive.release import Listing, Manifest, read_outlines
from dayi_services.jobs.messages import ThreadsJob


def build_release(job: ThreadsJob, report: Progress) -> None:
    folder, space = Path(job.folder), Space(Vectorizer(job.encoder))
    previous = Path(job.previous) if job.previous else None
    before = Manifest.load(previous) if previous else None

    Listing.save(read_outlines(Path(job.outlines)), folder)
    Path(job.outlines).unlink()
    questions, trained_on = list(Listing(folder).questions), 0
    if questions:
        earlier = None
        if previous and before and before.threads:
            earlier = Earlier(previous, Listing(previous).questions, before.trained_on)
        trained_on = index_questions(questions, space, earlier, folder, report)

    if previous and before and before.pairs_revision == job.pairs_revision:
        curve = before.curve
        for name in (LABELS_FILE, TWINS_FILE, TAUGHT_FILE):
            if (previous / name).exists():
                shutil.copy(previous / name, folder)
    else:
        curve = learn(job.pairs, space, folder, report) if job.pairs else []
    usual = usual_cosine(folder) if questions else 0
    Manifest(job.encoder, len(questions), trained_on, usual, job.pairs_revision, curve).save(folder)
