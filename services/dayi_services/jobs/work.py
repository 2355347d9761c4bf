"""Does each kind of job. Each imports what it needs, since torch and transformers take seconds to load."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dayi_models.encoder.catalog import is_ready
from dayi_models.errors import ModelError
from dayi_models.progress import Progress
from dayi_models.reranker import catalog as rerankers
from dayi_services.jobs.messages import (
    DocumentsJob,
    EncoderJob,
    EntriesJob,
    Job,
    ReaderJob,
    ReleaseJob,
    RerankerJob,
    SpecialistJob,
    ThreadsJob,
)


def do(job: Job, report: Progress) -> None:
    if isinstance(job, ReaderJob):
        from dayi_models.reading.convert import prepare as prepare_reader

        prepare_reader(job.reader, report)
        return
    if isinstance(job, RerankerJob):
        _prepare_reranker(job.reranker, report)
        return
    if job.encoder and not is_ready(job.encoder):
        from dayi_models.encoder.convert import prepare

        prepare(job.encoder, report)
    match job:
        case EncoderJob():
            return
        case ThreadsJob():
            from dayi_services.archive.building import build_release

            build_release(job, report)
        case EntriesJob():
            _build_entries(job, report)
        case SpecialistJob():
            _build_specialist(job, report)
        case DocumentsJob():
            _build_documents(job, report)
    for path in Path(job.folder).iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _build_entries(job: EntriesJob, report: Progress) -> None:
    from dayi_models.faq.content import Entry
    from dayi_models.faq.release import load_phrasings
    from dayi_models.faq.training import build_release

    entries = [Entry(*fields) for fields in job.entries]
    build_release(entries, job.model, job.encoder, _known(job, load_phrasings), Path(job.folder), report)


def _build_specialist(job: SpecialistJob, report: Progress) -> None:
    from dayi_models.faq.content import Entry
    from dayi_models.specialist.training import build_release

    entries = [Entry(*fields) for fields in job.entries]
    build_release(entries, job.answers, job.encoder, Path(job.quick), Path(job.folder), report)


def _build_documents(job: DocumentsJob, report: Progress) -> None:
    from dayi_models.retrieval.release import build_release, load_passages

    for reranker in job.rerankers:
        with suppress(ModelError):  # Offline, documents answer without it.
            _prepare_reranker(reranker, report)
    build_release(job.passages, job.encoder, _known(job, load_passages), Path(job.folder), report)


def _prepare_reranker(reranker: str, report: Progress) -> None:
    if not rerankers.is_ready(reranker):
        from dayi_models.reranker.convert import prepare

        prepare(reranker, report)


def _known[Known](job: ReleaseJob, load: Callable[[Path], dict[str, Known]]) -> dict[str, Known]:
    if job.previous:
        with suppress(Exception):  # It only saves time, and a damaged release may be why this one is made.
            return load(Path(job.previous))
    return {}
