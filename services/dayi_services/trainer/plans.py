"""For each part of a bot's content, what its release is made from and when one can be used."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from dayi.v1.knowledge_pb2 import BotChange
from dayi_models.encoder import catalog as encoders
from dayi_models.faq import release as faq_release
from dayi_models.faq.content import all_phrasings, digest
from dayi_models.reading import catalog as readers
from dayi_models.reranker import catalog as rerankers
from dayi_models.retrieval import release as passage_release
from dayi_models.retrieval.index import key
from dayi_runtime.settings import Settings
from dayi_services.archive import release as archive_release
from dayi_services.headings import heading
from dayi_services.jobs.messages import DocumentsJob, EntriesJob
from dayi_services.trainer.archive_plan import plan_threads
from dayi_services.trainer.content import Content, Plan, digest_of, entries_of


class Planner(NamedTuple):
    plan: Callable[[Content], Awaitable[Plan | None]]  # None when there is nothing to train
    is_intact: Callable[[Path], bool]


def _plan_entries(settings: Settings, content: BotChange) -> Plan | None:
    entries = entries_of(content)
    if not entries:
        return None
    job = EntriesJob(
        [entry.fields for entry in entries],
        settings.model,
        encoder=encoders.choose(settings.model, settings.encoder, all_phrasings(entries)),
    )
    return Plan(job, digest_of(entries))


def _plan_documents(settings: Settings, content: BotChange) -> Plan | None:
    passages = [
        (heading(one.title, passage.section), passage.text) for one in content.documents for passage in one.passages
    ]
    if not passages:
        return None
    texts = [text for _, text in passages]
    job = DocumentsJob(
        passages,
        sorted({rerankers.choose(settings.reranker, text) for text in texts}),
        encoder=encoders.choose(settings.model, settings.encoder, texts),
    )
    needed = {readers.choose(settings.reader, text) for text in texts}
    return Plan(job, digest(sorted(key(*passage) for passage in passages)), tuple(sorted(needed)))


def _in_thread(plan: Callable[[Settings, BotChange], Plan | None]) -> Callable[[Content], Awaitable[Plan | None]]:
    return lambda content: asyncio.to_thread(plan, content.settings, content.change)


PLANNERS = {
    "entries": Planner(_in_thread(_plan_entries), faq_release.Manifest.is_intact),
    "documents": Planner(_in_thread(_plan_documents), passage_release.is_intact),
    "threads": Planner(plan_threads, archive_release.Manifest.is_intact),
}
