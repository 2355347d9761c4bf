"""Entries, their history, and synonyms."""

import msgspec

from dayi.v1 import editing_pb2
from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.entry_pb2 import Entry, Synonyms
from dayi_gateway.api.group import Group
from dayi_gateway.endpoints import Paging, endpoint, fields, same_id

_ENTRY = "/v1/bots/{bot}/entries/{id:[^/]+}"
_SYNONYMS = "/v1/bots/{bot}/synonyms/{id:[^/]+}"


class Link(msgspec.Struct, forbid_unknown_fields=True):
    id: str
    text: str = ""


class EntryBody(msgspec.Struct, forbid_unknown_fields=True):
    question: str
    answer: str
    phrasings: list[str] = []
    answers: dict[str, str] = {}
    tags: dict[str, str] = {}
    follow_ups: list[Link | str] = []
    internal: bool | None = None
    draft: bool = False
    end_date: str = ""
    context_only: bool = False
    refusal: bool = False
    source: str = ""
    etag: str = ""
    id: str = ""  # so that what GET gave can be sent back


class Search(Paging):
    search: str = ""


class Merge(msgspec.Struct, forbid_unknown_fields=True):
    other_id: str


class SynonymsBody(msgspec.Struct, forbid_unknown_fields=True):
    words: list[str]
    etag: str = ""
    id: str = ""


class Entries(Group):
    @endpoint("GET", "/v1/bots/{bot}/entries")
    async def list_entries(self, bot: str, query: Search) -> pb.ListEntriesResponse:
        """List or search the entries."""
        return await self._knowledge.ListEntries(pb.ListEntriesRequest(bot=bot, **fields(query)))

    @endpoint("GET", _ENTRY)
    async def get_entry(self, bot: str, id: str) -> Entry:
        """Read an entry."""
        return (await self._knowledge.GetEntry(pb.GetEntryRequest(bot=bot, id=id))).entry

    @endpoint("PUT", _ENTRY)
    async def put_entry(self, bot: str, id: str, etag: str, body: EntryBody) -> Entry:
        """Create or replace an entry."""
        body.id, body.etag = same_id(id, body.id), etag or body.etag
        body.follow_ups = [Link(link) if isinstance(link, str) else link for link in body.follow_ups]
        stored = await self._knowledge.PutEntry(pb.PutEntryRequest(bot=bot, entry=msgspec.to_builtins(body)))
        await self._policy.catch_up(stored.revision)
        return stored.entry

    @endpoint("DELETE", _ENTRY)
    async def delete_entry(self, bot: str, id: str, etag: str) -> None:
        """Delete an entry. Its history stays."""
        deleted = await self._knowledge.DeleteEntry(pb.DeleteEntryRequest(bot=bot, id=id, etag=etag))
        await self._policy.catch_up(deleted.revision)  # so that no reply after this one has the entry

    @endpoint("GET", f"{_ENTRY}/revisions")
    async def list_revisions(self, bot: str, id: str, query: Paging) -> pb.ListEntryRevisionsResponse:
        """List every state that an entry has had, newest first. PUT one to restore it."""
        return await self._knowledge.ListEntryRevisions(pb.ListEntryRevisionsRequest(bot=bot, id=id, **fields(query)))

    @endpoint("POST", f"{_ENTRY}/merge")
    async def merge(self, bot: str, id: str, body: Merge) -> Entry:
        """Take another entry's phrasings, and the links to it, and delete it."""
        merged = await self._knowledge.MergeEntries(
            editing_pb2.MergeEntriesRequest(bot=bot, id=id, other_id=body.other_id)
        )
        await self._policy.catch_up(merged.revision)
        return merged.entry

    @endpoint("GET", "/v1/bots/{bot}/synonyms")
    async def list_synonyms(self, bot: str, query: Paging) -> editing_pb2.ListSynonymsResponse:
        """List the groups of synonyms."""
        return await self._knowledge.ListSynonyms(editing_pb2.ListSynonymsRequest(bot=bot, **fields(query)))

    @endpoint("PUT", _SYNONYMS)
    async def put_synonyms(self, bot: str, id: str, etag: str, body: SynonymsBody) -> Synonyms:
        """Create or replace a group of synonyms."""
        synonyms = Synonyms(id=same_id(id, body.id), words=body.words, etag=etag or body.etag)
        stored = await self._knowledge.PutSynonyms(editing_pb2.PutSynonymsRequest(bot=bot, synonyms=synonyms))
        await self._policy.catch_up(stored.revision)
        return stored.synonyms

    @endpoint("DELETE", _SYNONYMS)
    async def delete_synonyms(self, bot: str, id: str, etag: str) -> None:
        """Delete a group of synonyms."""
        deleted = await self._knowledge.DeleteSynonyms(editing_pb2.DeleteSynonymsRequest(bot=bot, id=id, etag=etag))
        await self._policy.catch_up(deleted.revision)
