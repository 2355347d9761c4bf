"""What a release is planned from, and the plan."""

from pathlib import Path
from typing import Any, NamedTuple

from dayi.v1.knowledge_pb2 import BotChange, WatchChangesRequest, WatchChangesResponse
from dayi_models.faq.content import Entry, digest
from dayi_runtime.apis import KnowledgeApi
from dayi_runtime.errors import no_such_bot
from dayi_runtime.settings import Settings
from dayi_services.jobs.messages import DocumentsJob, EntriesJob, SpecialistJob, ThreadsJob


class Content(NamedTuple):
    change: BotChange  # all of one part
    revision: int
    is_usable: bool  # whether the part has a release that these settings can use
    settings: Settings
    knowledge: KnowledgeApi
    workshop: Path  # for files that the job needs

    @property
    def folder(self) -> Path:
        """Where the release is made."""
        return self.workshop / "release"

    @property
    def log(self) -> Path:
        return self.workshop.with_name("log.txt")


class Plan(NamedTuple):
    job: EntriesJob | SpecialistJob | DocumentsJob | ThreadsJob
    content_digest: str
    readers: tuple[str, ...] = ()  # that answering will need


def entries_of(change: BotChange) -> list[Entry]:
    return [Entry(entry.id, entry.question, entry.phrasings) for entry in change.entries]


def digest_of(entries: list[Entry]) -> str:
    return digest(sorted(f"{entry.fingerprint} {entry.id}" for entry in entries))


async def read_changes(knowledge: KnowledgeApi, **request: Any) -> WatchChangesResponse:
    return await anext(aiter(knowledge.WatchChanges(WatchChangesRequest(**request))))


async def read_part(knowledge: KnowledgeApi, bot: str, part: str, **request: Any) -> tuple[BotChange, int]:
    """What has changed, and up to which revision."""
    changes = await read_changes(knowledge, bot=bot, part=part, **request)
    if not changes.bots:
        raise no_such_bot(bot)
    return changes.bots[0], changes.revision
