"""For each part of a bot's content, what its release is made from and when one can be used."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from dayi.v1.knowledge_pb2 import BotChange
from dayi_models.encoder import catalog as encoders
from dayi_models.faq import release as faq_release
from dayi_models.faq.content import Entry, all_phrasings, digest
from dayi_models.reading import catalog as readers
from dayi_models.retrieval import release as passage_release
from dayi_models.retrieval.index import key
from dayi_runtime.settings import Settings
from dayi_services.headings import heading
from dayi_services.jobs.messages import DocumentsJob, EntriesJob


class Plan(NamedTuple):
    job: EntriesJob | DocumentsJob
    content_digest: str
    readers: tuple[str, ...] = ()  # that answering will need


class Planner(NamedTuple):
    plan: Callable[[Settings, BotChange], Plan | None]  # None when there is nothing to train on
    is_intact: Callable[[Path], bool]


def _plan_entries(settings: Settings, content: BotChange) -> Plan | None:
    entries = [Entry(entry.id, entry.question, entry.phrasings) for entry in content.entries]
    if not entries:
        return None
    job = EntriesJob(
        [(entry.id, entry.question, entry.phrasings) for entry in entries],
        settings.model,
        encoder=encoders.choose(settings.model, settings.encoder, all_phrasings(entries)),
    )
    return Plan(job, digest(sorted(f"{entry.fingerprint} {entry.id}" for entry in entries)))


def _plan_documents(settings: Settings, content: BotChange) -> Plan | None:
    passages = [(heading(one, passage), passage.text) for one in content.documents for passage in one.passages]
    if not passages:
        return None
    texts = [text for _, text in passages]
    job = DocumentsJob(passages, encoder=encoders.choose(settings.model, settings.encoder, texts))
    needed = {readers.choose(settings.reader, text) for text in texts}
    return Plan(job, digest(sorted(key(*passage) for passage in passages)), tuple(sorted(needed)))


PLANNERS = {
    "entries": Planner(_plan_entries, faq_release.is_intact),
    "documents": Planner(_plan_documents, passage_release.is_intact),
}
