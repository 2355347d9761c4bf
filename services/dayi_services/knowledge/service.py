"""The knowledge service's methods. The database blocks, so its work runs in threads."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.bot_pb2 import DeleteBotRequest, DeleteBotResponse
from dayi_runtime.errors import ServiceError, unavailable
from dayi_runtime.replica import Reached
from dayi_runtime.settings import Settings
from dayi_services.knowledge import (
    bot_settings,
    bots,
    conversations,
    documents,
    entries,
    handovers,
    jobs,
    keys,
    releases,
    review,
    statistics,
    synonyms,
    threads,
    turns,
    undoing,
)
from dayi_services.knowledge.changes import changes_since
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.importing import import_files
from dayi_services.knowledge.isolation import read_apart

_POLL_SECONDS = 0.2
_SILENT_SECONDS = 5
_EXPIRY_SECONDS = 600
_UPLOADS_AT_ONCE = 2  # Each is read by a process with its own allowance of memory.


class _Revised(Protocol):
    revision: int


def _method[Request, Piece](
    work: Callable[[Database, Request], Piece],
) -> Callable[[KnowledgeService, Request], Awaitable[Piece]]:
    async def method(self: KnowledgeService, request: Request) -> Piece:
        return await asyncio.to_thread(work, self._database, request)

    return method


def _revising[Request, Revised: _Revised](
    work: Callable[[Database, Request], Revised],
) -> Callable[[KnowledgeService, Request], Awaitable[Revised]]:
    """Followers in this process hear of it at once."""
    return lambda self, request: self._announce(_method(work)(self, request))


class KnowledgeService:
    ListBots = _method(bots.list_bots)
    GetEntry = _method(entries.get_entry)
    ListEntries = _method(entries.list_entries)
    PutEntry = _revising(entries.put_entry)
    DeleteEntry = _revising(entries.delete_entry)
    ListEntryRevisions = _method(entries.list_revisions)
    GetDocument = _method(documents.get_document)
    ListDocuments = _method(documents.list_documents)
    PutDocument = _revising(documents.put_document)
    DeleteDocument = _revising(documents.delete_document)
    ListDocumentRevisions = _method(documents.list_revisions)
    GetThread = _method(threads.get_thread)
    ListThreads = _method(threads.list_threads)
    PutThread = _revising(threads.put_thread)
    DeleteThread = _revising(threads.delete_thread)
    RestoreRelease = _revising(releases.restore)
    ListReleases = _method(releases.list_releases)
    ClaimJob = _method(jobs.claim)
    RenewJob = _method(jobs.renew)
    FinishJob = _method(jobs.finish)
    GetConversations = _method(conversations.get)
    PutConversations = _method(conversations.put)
    GetBot = _method(bot_settings.get)
    UpdateBot = _revising(bot_settings.change)
    ListKeys = _method(keys.list_keys)
    CreateKey = _revising(keys.create)
    DeleteKey = _revising(keys.revoke)
    ListSynonyms = _method(synonyms.list_synonyms)
    PutSynonyms = _revising(synonyms.put)
    DeleteSynonyms = _revising(synonyms.delete)
    MergeEntries = _revising(entries.merge)
    ListImports = _method(undoing.list_imports)
    UndoImport = _revising(undoing.undo)
    LogTurns = _method(turns.log)
    PutFeedback = _method(turns.put_feedback)
    GetTranscript = _method(turns.get_transcript)
    GetStatistics = _method(statistics.get)
    ListDoubts = _method(review.list_doubts)
    ResolveDoubts = _revising(review.resolve)
    CreateHandover = _method(handovers.create)
    ClaimHandovers = _method(handovers.claim)
    FinishHandover = _method(handovers.finish)

    def __init__(self, settings: Settings) -> None:
        self._database = Database(settings)
        self._settings = settings
        self._uploads = asyncio.Semaphore(_UPLOADS_AT_ONCE)
        self._written = Reached()
        self._polled = time.monotonic()

    async def expire(self) -> None:
        """For servers alone: a command may have other settings, and should not wait for the write lock."""
        while True:
            with suppress(ServiceError):
                await asyncio.to_thread(conversations.expire, self._database)
                await asyncio.to_thread(turns.expire, self._database, self._settings.log_days)
            await asyncio.sleep(_EXPIRY_SECONDS)

    async def poll(self) -> None:
        """Notices what other processes write: other replicas, or `dayi import` beside a server."""
        while True:
            try:
                await self._written.advance(await asyncio.to_thread(self._database.revision))
                self._polled = time.monotonic()
            except ServiceError as error:
                await self._written.stall(error)
            await asyncio.sleep(_POLL_SECONDS)

    def is_connected(self) -> bool:
        return time.monotonic() - self._polled < _SILENT_SECONDS

    async def dismiss_followers(self) -> None:
        """Their calls never end by themselves, and would hold up a drain. Call it once `poll` has stopped."""
        await self._written.stall(unavailable("The knowledge service is stopping."))

    def ReadThreadChanges(self, request: pb.ReadThreadChangesRequest) -> AsyncIterator[pb.ReadThreadChangesResponse]:
        return _streamed(threads.read_changes(self._database, request))

    async def ImportFiles(self, request: pb.ImportFilesRequest) -> pb.ImportFilesResponse:
        sources = [Source.of_bytes(file.name, file.content, file.document_id) for file in request.files]
        async with self._uploads:
            return await self._announce(asyncio.to_thread(import_files, self._database, request, sources, read_apart))

    async def import_sources(self, request: pb.ImportFilesRequest, sources: Sequence[Source]) -> pb.ImportFilesResponse:
        """For a command, whose files may be too large for a message, and are read with no cap on memory or time."""
        return await self._announce(asyncio.to_thread(import_files, self._database, request, sources))

    def ExportBot(self, request: pb.ExportBotRequest) -> AsyncIterator[pb.ExportBotResponse]:
        return _streamed(bots.export(self._database, request))

    async def PublishRelease(self, request: pb.PublishReleaseRequest) -> pb.PublishReleaseResponse:
        folder = self._settings.releases
        return await self._announce(asyncio.to_thread(releases.publish, self._database, folder, request))

    async def DeleteBot(self, request: DeleteBotRequest) -> DeleteBotResponse:
        return await self._announce(asyncio.to_thread(bots.remove, self._database, self._settings, request))

    async def WatchChanges(self, request: pb.WatchChangesRequest) -> AsyncIterator[pb.WatchChangesResponse]:
        revision = request.after_revision
        while True:
            changes = await asyncio.to_thread(changes_since, self._database, revision, request)
            revision = changes.revision
            yield changes
            await self._written.reach(revision + 1)

    async def _announce[Revised: _Revised](self, write: Awaitable[Revised]) -> Revised:
        response = await write
        await self._written.advance(response.revision)
        return response


async def _streamed[Piece](pieces: Iterator[Piece]) -> AsyncIterator[Piece]:
    while (piece := await asyncio.to_thread(lambda: next(pieces, None))) is not None:
        yield piece
