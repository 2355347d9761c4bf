"""The knowledge service's methods. The database blocks, so its work runs in threads."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.errors import ServiceError, unavailable
from dayi_runtime.replica import Reached
from dayi_runtime.settings import Settings
from dayi_services.knowledge import bots, conversations, documents, entries, jobs, releases, threads
from dayi_services.knowledge.changes import changes_since
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.importing import import_files

_POLL_SECONDS = 0.2
_SILENT_SECONDS = 5
_EXPIRY_SECONDS = 600


class _Revised(Protocol):
    revision: int


Revised = TypeVar("Revised", bound=_Revised)
Piece = TypeVar("Piece")


class KnowledgeService:
    def __init__(self, settings: Settings) -> None:
        self._database = Database(settings)
        self._releases = settings.releases
        self._written = Reached()
        self._polled = time.monotonic()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._poll())
            while True:
                with suppress(ServiceError):
                    await asyncio.to_thread(conversations.expire, self._database)
                await asyncio.sleep(_EXPIRY_SECONDS)

    async def _poll(self) -> None:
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
        """Their calls never end by themselves, and would hold up a drain. Call it once `run` has stopped."""
        await self._written.stall(unavailable("The knowledge service is stopping."))

    async def ListBots(self, request: pb.ListBotsRequest) -> pb.ListBotsResponse:
        return await asyncio.to_thread(bots.list_bots, self._database, request)

    async def GetEntry(self, request: pb.GetEntryRequest) -> pb.GetEntryResponse:
        return await asyncio.to_thread(entries.get_entry, self._database, request)

    async def ListEntries(self, request: pb.ListEntriesRequest) -> pb.ListEntriesResponse:
        return await asyncio.to_thread(entries.list_entries, self._database, request)

    async def PutEntry(self, request: pb.PutEntryRequest) -> pb.PutEntryResponse:
        return await self._announce(asyncio.to_thread(entries.put_entry, self._database, request))

    async def DeleteEntry(self, request: pb.DeleteEntryRequest) -> pb.DeleteEntryResponse:
        return await self._announce(asyncio.to_thread(entries.delete_entry, self._database, request))

    async def ListEntryRevisions(self, request: pb.ListEntryRevisionsRequest) -> pb.ListEntryRevisionsResponse:
        return await asyncio.to_thread(entries.list_revisions, self._database, request)

    async def GetDocument(self, request: pb.GetDocumentRequest) -> pb.GetDocumentResponse:
        return await asyncio.to_thread(documents.get_document, self._database, request)

    async def ListDocuments(self, request: pb.ListDocumentsRequest) -> pb.ListDocumentsResponse:
        return await asyncio.to_thread(documents.list_documents, self._database, request)

    async def PutDocument(self, request: pb.PutDocumentRequest) -> pb.PutDocumentResponse:
        return await self._announce(asyncio.to_thread(documents.put_document, self._database, request))

    async def DeleteDocument(self, request: pb.DeleteDocumentRequest) -> pb.DeleteDocumentResponse:
        return await self._announce(asyncio.to_thread(documents.delete_document, self._database, request))

    async def GetThread(self, request: pb.GetThreadRequest) -> pb.GetThreadResponse:
        return await asyncio.to_thread(threads.get_thread, self._database, request)

    async def ListThreads(self, request: pb.ListThreadsRequest) -> pb.ListThreadsResponse:
        return await asyncio.to_thread(threads.list_threads, self._database, request)

    async def PutThread(self, request: pb.PutThreadRequest) -> pb.PutThreadResponse:
        return await self._announce(asyncio.to_thread(threads.put_thread, self._database, request))

    async def DeleteThread(self, request: pb.DeleteThreadRequest) -> pb.DeleteThreadResponse:
        return await self._announce(asyncio.to_thread(threads.delete_thread, self._database, request))

    def ReadThreadChanges(self, request: pb.ReadThreadChangesRequest) -> AsyncIterator[pb.ReadThreadChangesResponse]:
        return _streamed(threads.read_changes(self._database, request))

    async def ImportFiles(self, request: pb.ImportFilesRequest) -> pb.ImportFilesResponse:
        sources = [Source.of_bytes(file.name, file.content, file.document_id) for file in request.files]
        return await self.import_sources(request, sources)

    async def import_sources(self, request: pb.ImportFilesRequest, sources: Sequence[Source]) -> pb.ImportFilesResponse:
        """For a caller in this process, whose files may be too large for a message."""
        return await self._announce(asyncio.to_thread(import_files, self._database, request, sources))

    def ExportBot(self, request: pb.ExportBotRequest) -> AsyncIterator[pb.ExportBotResponse]:
        return _streamed(bots.export(self._database, request))

    async def PublishRelease(self, request: pb.PublishReleaseRequest) -> pb.PublishReleaseResponse:
        return await self._announce(asyncio.to_thread(releases.publish, self._database, self._releases, request))

    async def RestoreRelease(self, request: pb.RestoreReleaseRequest) -> pb.RestoreReleaseResponse:
        return await self._announce(asyncio.to_thread(releases.restore, self._database, request))

    async def ListReleases(self, request: pb.ListReleasesRequest) -> pb.ListReleasesResponse:
        return await asyncio.to_thread(releases.list_releases, self._database, request)

    async def WatchChanges(self, request: pb.WatchChangesRequest) -> AsyncIterator[pb.WatchChangesResponse]:
        revision = request.after_revision
        while True:
            changes = await asyncio.to_thread(changes_since, self._database, revision, request)
            revision = changes.revision
            yield changes
            await self._written.reach(revision + 1)

    async def ClaimJob(self, request: pb.ClaimJobRequest) -> pb.ClaimJobResponse:
        return await asyncio.to_thread(jobs.claim, self._database, request)

    async def RenewJob(self, request: pb.RenewJobRequest) -> pb.RenewJobResponse:
        return await asyncio.to_thread(jobs.renew, self._database, request)

    async def FinishJob(self, request: pb.FinishJobRequest) -> pb.FinishJobResponse:
        return await asyncio.to_thread(jobs.finish, self._database, request)

    async def GetConversations(self, request: pb.GetConversationsRequest) -> pb.GetConversationsResponse:
        return await asyncio.to_thread(conversations.get, self._database, request)

    async def PutConversations(self, request: pb.PutConversationsRequest) -> pb.PutConversationsResponse:
        return await asyncio.to_thread(conversations.put, self._database, request)

    async def _announce(self, write: Awaitable[Revised]) -> Revised:
        response = await write
        await self._written.advance(response.revision)
        return response


async def _streamed(pieces: Iterator[Piece]) -> AsyncIterator[Piece]:
    while (piece := await asyncio.to_thread(lambda: next(pieces, None))) is not None:
        yield piece
