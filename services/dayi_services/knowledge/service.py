"""The knowledge service's methods. The database blocks, so its work runs in threads."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from typing import Protocol, TypeVar

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.settings import Settings
from dayi_services.knowledge import bots, documents, entries, releases
from dayi_services.knowledge.changes import changes_since
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.importing import import_files

_POLL_SECONDS = 0.25


class _Revised(Protocol):
    revision: int


Revised = TypeVar("Revised", bound=_Revised)


class KnowledgeService:
    def __init__(self, settings: Settings) -> None:
        self._database = Database(settings)
        self._releases = settings.releases
        self._revision = 0
        self._advanced = asyncio.Condition()

    async def poll(self) -> None:
        """Notices what other processes write, such as `dayi import` beside a server."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self._advance(await asyncio.to_thread(self._database.revision))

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

    async def ImportFiles(self, request: pb.ImportFilesRequest) -> pb.ImportFilesResponse:
        return await self._announce(asyncio.to_thread(import_files, self._database, request))

    async def ExportBot(self, request: pb.ExportBotRequest) -> pb.ExportBotResponse:
        return await asyncio.to_thread(bots.export, self._database, request)

    async def PublishRelease(self, request: pb.PublishReleaseRequest) -> pb.PublishReleaseResponse:
        return await self._announce(asyncio.to_thread(releases.publish, self._database, self._releases, request))

    async def ListReleases(self, request: pb.ListReleasesRequest) -> pb.ListReleasesResponse:
        return await asyncio.to_thread(releases.list_releases, self._database, request)

    async def WatchChanges(self, request: pb.WatchChangesRequest) -> AsyncIterator[pb.WatchChangesResponse]:
        revision = request.after_revision
        while True:
            changes = await asyncio.to_thread(changes_since, self._database, revision, request.bot, request.part)
            revision = changes.revision
            yield changes
            async with self._advanced:
                while self._revision <= revision:
                    await self._advanced.wait()

    async def _announce(self, write: Awaitable[Revised]) -> Revised:
        response = await write
        await self._advance(response.revision)
        return response

    async def _advance(self, revision: int) -> None:
        async with self._advanced:
            if revision > self._revision:
                self._revision = revision
                self._advanced.notify_all()
