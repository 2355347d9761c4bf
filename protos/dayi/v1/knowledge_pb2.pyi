import datetime

from dayi.v1 import bot_pb2 as _bot_pb2
from dayi.v1 import document_pb2 as _document_pb2
from dayi.v1 import editing_pb2 as _editing_pb2
from dayi.v1 import entry_pb2 as _entry_pb2
from dayi.v1 import thread_pb2 as _thread_pb2
from dayi.v1 import traffic_pb2 as _traffic_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Bot(_message.Message):
    __slots__ = ("name", "entries", "documents", "threads", "pairs", "synonyms")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    name: str
    entries: int
    documents: int
    threads: int
    pairs: int
    synonyms: int
    def __init__(self, name: _Optional[str] = ..., entries: _Optional[int] = ..., documents: _Optional[int] = ..., threads: _Optional[int] = ..., pairs: _Optional[int] = ..., synonyms: _Optional[int] = ...) -> None: ...

class Release(_message.Message):
    __slots__ = ("id", "content_digest", "model", "encoder", "create_time", "part", "content_revision")
    ID_FIELD_NUMBER: _ClassVar[int]
    CONTENT_DIGEST_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    ENCODER_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    CONTENT_REVISION_FIELD_NUMBER: _ClassVar[int]
    id: str
    content_digest: str
    model: str
    encoder: str
    create_time: _timestamp_pb2.Timestamp
    part: str
    content_revision: int
    def __init__(self, id: _Optional[str] = ..., content_digest: _Optional[str] = ..., model: _Optional[str] = ..., encoder: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., part: _Optional[str] = ..., content_revision: _Optional[int] = ...) -> None: ...

class EntryRevision(_message.Message):
    __slots__ = ("revision", "entry", "source", "create_time")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    revision: int
    entry: _entry_pb2.Entry
    source: str
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, revision: _Optional[int] = ..., entry: _Optional[_Union[_entry_pb2.Entry, _Mapping]] = ..., source: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class DocumentRevision(_message.Message):
    __slots__ = ("revision", "document", "source", "create_time")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    revision: int
    document: _document_pb2.Document
    source: str
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, revision: _Optional[int] = ..., document: _Optional[_Union[_document_pb2.Document, _Mapping]] = ..., source: _Optional[str] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListBotsRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListBotsResponse(_message.Message):
    __slots__ = ("bots", "next_page_token")
    BOTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bots: _containers.RepeatedCompositeFieldContainer[Bot]
    next_page_token: str
    def __init__(self, bots: _Optional[_Iterable[_Union[Bot, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetEntryRequest(_message.Message):
    __slots__ = ("bot", "id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class GetEntryResponse(_message.Message):
    __slots__ = ("entry",)
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    entry: _entry_pb2.Entry
    def __init__(self, entry: _Optional[_Union[_entry_pb2.Entry, _Mapping]] = ...) -> None: ...

class ListEntriesRequest(_message.Message):
    __slots__ = ("bot", "page_size", "page_token", "search")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    SEARCH_FIELD_NUMBER: _ClassVar[int]
    bot: str
    page_size: int
    page_token: str
    search: str
    def __init__(self, bot: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., search: _Optional[str] = ...) -> None: ...

class ListEntriesResponse(_message.Message):
    __slots__ = ("entries", "next_page_token")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[_entry_pb2.Entry]
    next_page_token: str
    def __init__(self, entries: _Optional[_Iterable[_Union[_entry_pb2.Entry, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PutEntryRequest(_message.Message):
    __slots__ = ("bot", "entry")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    bot: str
    entry: _entry_pb2.Entry
    def __init__(self, bot: _Optional[str] = ..., entry: _Optional[_Union[_entry_pb2.Entry, _Mapping]] = ...) -> None: ...

class PutEntryResponse(_message.Message):
    __slots__ = ("entry", "revision")
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    entry: _entry_pb2.Entry
    revision: int
    def __init__(self, entry: _Optional[_Union[_entry_pb2.Entry, _Mapping]] = ..., revision: _Optional[int] = ...) -> None: ...

class DeleteEntryRequest(_message.Message):
    __slots__ = ("bot", "id", "etag")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    etag: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., etag: _Optional[str] = ...) -> None: ...

class DeleteEntryResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class ListEntryRevisionsRequest(_message.Message):
    __slots__ = ("bot", "id", "page_size", "page_token")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    page_size: int
    page_token: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListEntryRevisionsResponse(_message.Message):
    __slots__ = ("revisions", "next_page_token")
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revisions: _containers.RepeatedCompositeFieldContainer[EntryRevision]
    next_page_token: str
    def __init__(self, revisions: _Optional[_Iterable[_Union[EntryRevision, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetDocumentRequest(_message.Message):
    __slots__ = ("bot", "id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class GetDocumentResponse(_message.Message):
    __slots__ = ("document",)
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    document: _document_pb2.Document
    def __init__(self, document: _Optional[_Union[_document_pb2.Document, _Mapping]] = ...) -> None: ...

class ListDocumentsRequest(_message.Message):
    __slots__ = ("bot", "page_size", "page_token")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bot: str
    page_size: int
    page_token: str
    def __init__(self, bot: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListDocumentsResponse(_message.Message):
    __slots__ = ("documents", "next_page_token")
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    documents: _containers.RepeatedCompositeFieldContainer[_document_pb2.Document]
    next_page_token: str
    def __init__(self, documents: _Optional[_Iterable[_Union[_document_pb2.Document, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PutDocumentRequest(_message.Message):
    __slots__ = ("bot", "document", "format")
    BOT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    document: _document_pb2.Document
    format: str
    def __init__(self, bot: _Optional[str] = ..., document: _Optional[_Union[_document_pb2.Document, _Mapping]] = ..., format: _Optional[str] = ...) -> None: ...

class PutDocumentResponse(_message.Message):
    __slots__ = ("document", "revision")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    document: _document_pb2.Document
    revision: int
    def __init__(self, document: _Optional[_Union[_document_pb2.Document, _Mapping]] = ..., revision: _Optional[int] = ...) -> None: ...

class DeleteDocumentRequest(_message.Message):
    __slots__ = ("bot", "id", "etag")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    etag: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., etag: _Optional[str] = ...) -> None: ...

class DeleteDocumentResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class ListDocumentRevisionsRequest(_message.Message):
    __slots__ = ("bot", "id", "page_size", "page_token")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    page_size: int
    page_token: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListDocumentRevisionsResponse(_message.Message):
    __slots__ = ("revisions", "next_page_token")
    REVISIONS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    revisions: _containers.RepeatedCompositeFieldContainer[DocumentRevision]
    next_page_token: str
    def __init__(self, revisions: _Optional[_Iterable[_Union[DocumentRevision, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetThreadRequest(_message.Message):
    __slots__ = ("bot", "id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class GetThreadResponse(_message.Message):
    __slots__ = ("thread",)
    THREAD_FIELD_NUMBER: _ClassVar[int]
    thread: _thread_pb2.Thread
    def __init__(self, thread: _Optional[_Union[_thread_pb2.Thread, _Mapping]] = ...) -> None: ...

class ListThreadsRequest(_message.Message):
    __slots__ = ("bot", "page_size", "page_token")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bot: str
    page_size: int
    page_token: str
    def __init__(self, bot: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListThreadsResponse(_message.Message):
    __slots__ = ("threads", "next_page_token")
    THREADS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    threads: _containers.RepeatedCompositeFieldContainer[_thread_pb2.Thread]
    next_page_token: str
    def __init__(self, threads: _Optional[_Iterable[_Union[_thread_pb2.Thread, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PutThreadRequest(_message.Message):
    __slots__ = ("bot", "thread")
    BOT_FIELD_NUMBER: _ClassVar[int]
    THREAD_FIELD_NUMBER: _ClassVar[int]
    bot: str
    thread: _thread_pb2.Thread
    def __init__(self, bot: _Optional[str] = ..., thread: _Optional[_Union[_thread_pb2.Thread, _Mapping]] = ...) -> None: ...

class PutThreadResponse(_message.Message):
    __slots__ = ("thread", "revision")
    THREAD_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    thread: _thread_pb2.Thread
    revision: int
    def __init__(self, thread: _Optional[_Union[_thread_pb2.Thread, _Mapping]] = ..., revision: _Optional[int] = ...) -> None: ...

class DeleteThreadRequest(_message.Message):
    __slots__ = ("bot", "id", "etag")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    etag: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., etag: _Optional[str] = ...) -> None: ...

class DeleteThreadResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class ReadThreadChangesRequest(_message.Message):
    __slots__ = ("bot", "after_revision", "last_revision")
    BOT_FIELD_NUMBER: _ClassVar[int]
    AFTER_REVISION_FIELD_NUMBER: _ClassVar[int]
    LAST_REVISION_FIELD_NUMBER: _ClassVar[int]
    bot: str
    after_revision: int
    last_revision: int
    def __init__(self, bot: _Optional[str] = ..., after_revision: _Optional[int] = ..., last_revision: _Optional[int] = ...) -> None: ...

class ReadThreadChangesResponse(_message.Message):
    __slots__ = ("threads", "deleted_ids")
    THREADS_FIELD_NUMBER: _ClassVar[int]
    DELETED_IDS_FIELD_NUMBER: _ClassVar[int]
    threads: _containers.RepeatedCompositeFieldContainer[_thread_pb2.Thread]
    deleted_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, threads: _Optional[_Iterable[_Union[_thread_pb2.Thread, _Mapping]]] = ..., deleted_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class File(_message.Message):
    __slots__ = ("name", "content", "document_id")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_ID_FIELD_NUMBER: _ClassVar[int]
    name: str
    content: bytes
    document_id: str
    def __init__(self, name: _Optional[str] = ..., content: _Optional[bytes] = ..., document_id: _Optional[str] = ...) -> None: ...

class ImportFilesRequest(_message.Message):
    __slots__ = ("bot", "files", "dry_run", "overwrite", "keep_existing", "folders", "internal", "columns", "restore_deleted")
    BOT_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    DRY_RUN_FIELD_NUMBER: _ClassVar[int]
    OVERWRITE_FIELD_NUMBER: _ClassVar[int]
    KEEP_EXISTING_FIELD_NUMBER: _ClassVar[int]
    FOLDERS_FIELD_NUMBER: _ClassVar[int]
    INTERNAL_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    RESTORE_DELETED_FIELD_NUMBER: _ClassVar[int]
    bot: str
    files: _containers.RepeatedCompositeFieldContainer[File]
    dry_run: bool
    overwrite: bool
    keep_existing: bool
    folders: _containers.RepeatedScalarFieldContainer[str]
    internal: bool
    columns: str
    restore_deleted: bool
    def __init__(self, bot: _Optional[str] = ..., files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., dry_run: _Optional[bool] = ..., overwrite: _Optional[bool] = ..., keep_existing: _Optional[bool] = ..., folders: _Optional[_Iterable[str]] = ..., internal: _Optional[bool] = ..., columns: _Optional[str] = ..., restore_deleted: _Optional[bool] = ...) -> None: ...

class ImportFilesResponse(_message.Message):
    __slots__ = ("entries", "phrasings", "added", "updated", "retired", "notes", "revision", "documents", "threads", "pairs", "internal", "synonyms", "samples", "made_public", "made_internal", "kept_internal", "still_deleted", "conflicts", "plan")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    PHRASINGS_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    UPDATED_FIELD_NUMBER: _ClassVar[int]
    RETIRED_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    INTERNAL_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    MADE_PUBLIC_FIELD_NUMBER: _ClassVar[int]
    MADE_INTERNAL_FIELD_NUMBER: _ClassVar[int]
    KEPT_INTERNAL_FIELD_NUMBER: _ClassVar[int]
    STILL_DELETED_FIELD_NUMBER: _ClassVar[int]
    CONFLICTS_FIELD_NUMBER: _ClassVar[int]
    PLAN_FIELD_NUMBER: _ClassVar[int]
    entries: int
    phrasings: int
    added: int
    updated: int
    retired: int
    notes: _containers.RepeatedScalarFieldContainer[str]
    revision: int
    documents: int
    threads: int
    pairs: int
    internal: int
    synonyms: int
    samples: _containers.RepeatedCompositeFieldContainer[Sample]
    made_public: int
    made_internal: int
    kept_internal: int
    still_deleted: int
    conflicts: int
    plan: _containers.RepeatedCompositeFieldContainer[PlannedItem]
    def __init__(self, entries: _Optional[int] = ..., phrasings: _Optional[int] = ..., added: _Optional[int] = ..., updated: _Optional[int] = ..., retired: _Optional[int] = ..., notes: _Optional[_Iterable[str]] = ..., revision: _Optional[int] = ..., documents: _Optional[int] = ..., threads: _Optional[int] = ..., pairs: _Optional[int] = ..., internal: _Optional[int] = ..., synonyms: _Optional[int] = ..., samples: _Optional[_Iterable[_Union[Sample, _Mapping]]] = ..., made_public: _Optional[int] = ..., made_internal: _Optional[int] = ..., kept_internal: _Optional[int] = ..., still_deleted: _Optional[int] = ..., conflicts: _Optional[int] = ..., plan: _Optional[_Iterable[_Union[PlannedItem, _Mapping]]] = ...) -> None: ...

class PlannedItem(_message.Message):
    __slots__ = ("action", "part", "id", "title", "fields", "reason")
    ACTION_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    FIELDS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    action: str
    part: str
    id: str
    title: str
    fields: _containers.RepeatedScalarFieldContainer[str]
    reason: str
    def __init__(self, action: _Optional[str] = ..., part: _Optional[str] = ..., id: _Optional[str] = ..., title: _Optional[str] = ..., fields: _Optional[_Iterable[str]] = ..., reason: _Optional[str] = ...) -> None: ...

class Sample(_message.Message):
    __slots__ = ("part", "title", "text", "phrasings")
    PART_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PHRASINGS_FIELD_NUMBER: _ClassVar[int]
    part: str
    title: str
    text: str
    phrasings: int
    def __init__(self, part: _Optional[str] = ..., title: _Optional[str] = ..., text: _Optional[str] = ..., phrasings: _Optional[int] = ...) -> None: ...

class ExportBotRequest(_message.Message):
    __slots__ = ("bot", "format")
    BOT_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    format: str
    def __init__(self, bot: _Optional[str] = ..., format: _Optional[str] = ...) -> None: ...

class ExportBotResponse(_message.Message):
    __slots__ = ("content", "counts", "notes")
    class CountsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    counts: _containers.ScalarMap[str, int]
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, content: _Optional[bytes] = ..., counts: _Optional[_Mapping[str, int]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class PublishReleaseRequest(_message.Message):
    __slots__ = ("bot", "release", "lease", "then_tune")
    BOT_FIELD_NUMBER: _ClassVar[int]
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    THEN_TUNE_FIELD_NUMBER: _ClassVar[int]
    bot: str
    release: Release
    lease: str
    then_tune: bool
    def __init__(self, bot: _Optional[str] = ..., release: _Optional[_Union[Release, _Mapping]] = ..., lease: _Optional[str] = ..., then_tune: _Optional[bool] = ...) -> None: ...

class PublishReleaseResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class RestoreReleaseRequest(_message.Message):
    __slots__ = ("bot", "id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class RestoreReleaseResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class ListReleasesRequest(_message.Message):
    __slots__ = ("bot",)
    BOT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    def __init__(self, bot: _Optional[str] = ...) -> None: ...

class ListReleasesResponse(_message.Message):
    __slots__ = ("releases",)
    RELEASES_FIELD_NUMBER: _ClassVar[int]
    releases: _containers.RepeatedCompositeFieldContainer[Release]
    def __init__(self, releases: _Optional[_Iterable[_Union[Release, _Mapping]]] = ...) -> None: ...

class WatchChangesRequest(_message.Message):
    __slots__ = ("after_revision", "bot", "part", "count_only")
    AFTER_REVISION_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    COUNT_ONLY_FIELD_NUMBER: _ClassVar[int]
    after_revision: int
    bot: str
    part: str
    count_only: bool
    def __init__(self, after_revision: _Optional[int] = ..., bot: _Optional[str] = ..., part: _Optional[str] = ..., count_only: _Optional[bool] = ...) -> None: ...

class WatchChangesResponse(_message.Message):
    __slots__ = ("revision", "bots", "deleted_bots")
    REVISION_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    DELETED_BOTS_FIELD_NUMBER: _ClassVar[int]
    revision: int
    bots: _containers.RepeatedCompositeFieldContainer[BotChange]
    deleted_bots: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, revision: _Optional[int] = ..., bots: _Optional[_Iterable[_Union[BotChange, _Mapping]]] = ..., deleted_bots: _Optional[_Iterable[str]] = ...) -> None: ...

class BotChange(_message.Message):
    __slots__ = ("bot", "entries", "deleted_ids", "release", "documents", "other_parts", "pairs", "changes", "synonyms", "rules", "specialist")
    class OtherPartsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    BOT_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    DELETED_IDS_FIELD_NUMBER: _ClassVar[int]
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    DOCUMENTS_FIELD_NUMBER: _ClassVar[int]
    OTHER_PARTS_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    RULES_FIELD_NUMBER: _ClassVar[int]
    SPECIALIST_FIELD_NUMBER: _ClassVar[int]
    bot: str
    entries: _containers.RepeatedCompositeFieldContainer[_entry_pb2.Entry]
    deleted_ids: _containers.RepeatedScalarFieldContainer[str]
    release: Release
    documents: _containers.RepeatedCompositeFieldContainer[_document_pb2.Document]
    other_parts: _containers.ScalarMap[str, int]
    pairs: _containers.RepeatedCompositeFieldContainer[_thread_pb2.LabelledPair]
    changes: int
    synonyms: _containers.RepeatedCompositeFieldContainer[_entry_pb2.Synonyms]
    rules: _bot_pb2.BotRules
    specialist: Release
    def __init__(self, bot: _Optional[str] = ..., entries: _Optional[_Iterable[_Union[_entry_pb2.Entry, _Mapping]]] = ..., deleted_ids: _Optional[_Iterable[str]] = ..., release: _Optional[_Union[Release, _Mapping]] = ..., documents: _Optional[_Iterable[_Union[_document_pb2.Document, _Mapping]]] = ..., other_parts: _Optional[_Mapping[str, int]] = ..., pairs: _Optional[_Iterable[_Union[_thread_pb2.LabelledPair, _Mapping]]] = ..., changes: _Optional[int] = ..., synonyms: _Optional[_Iterable[_Union[_entry_pb2.Synonyms, _Mapping]]] = ..., rules: _Optional[_Union[_bot_pb2.BotRules, _Mapping]] = ..., specialist: _Optional[_Union[Release, _Mapping]] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ("bot", "part", "lease", "revision")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    bot: str
    part: str
    lease: str
    revision: int
    def __init__(self, bot: _Optional[str] = ..., part: _Optional[str] = ..., lease: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class ClaimJobRequest(_message.Message):
    __slots__ = ("bot", "part")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    bot: str
    part: str
    def __init__(self, bot: _Optional[str] = ..., part: _Optional[str] = ...) -> None: ...

class ClaimJobResponse(_message.Message):
    __slots__ = ("job",)
    JOB_FIELD_NUMBER: _ClassVar[int]
    job: Job
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ...) -> None: ...

class RenewJobRequest(_message.Message):
    __slots__ = ("job", "stage", "done")
    JOB_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    job: Job
    stage: str
    done: float
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ..., stage: _Optional[str] = ..., done: _Optional[float] = ...) -> None: ...

class RenewJobResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class FinishJobRequest(_message.Message):
    __slots__ = ("job", "retry_seconds", "error")
    JOB_FIELD_NUMBER: _ClassVar[int]
    RETRY_SECONDS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    job: Job
    retry_seconds: int
    error: str
    def __init__(self, job: _Optional[_Union[Job, _Mapping]] = ..., retry_seconds: _Optional[int] = ..., error: _Optional[str] = ...) -> None: ...

class FinishJobResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Conversation(_message.Message):
    __slots__ = ("session", "language", "suggestions")
    SESSION_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    SUGGESTIONS_FIELD_NUMBER: _ClassVar[int]
    session: str
    language: str
    suggestions: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, session: _Optional[str] = ..., language: _Optional[str] = ..., suggestions: _Optional[_Iterable[str]] = ...) -> None: ...

class GetConversationsRequest(_message.Message):
    __slots__ = ("bot", "sessions")
    BOT_FIELD_NUMBER: _ClassVar[int]
    SESSIONS_FIELD_NUMBER: _ClassVar[int]
    bot: str
    sessions: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, bot: _Optional[str] = ..., sessions: _Optional[_Iterable[str]] = ...) -> None: ...

class GetConversationsResponse(_message.Message):
    __slots__ = ("conversations",)
    CONVERSATIONS_FIELD_NUMBER: _ClassVar[int]
    conversations: _containers.RepeatedCompositeFieldContainer[Conversation]
    def __init__(self, conversations: _Optional[_Iterable[_Union[Conversation, _Mapping]]] = ...) -> None: ...

class PutConversationsRequest(_message.Message):
    __slots__ = ("bot", "conversations")
    BOT_FIELD_NUMBER: _ClassVar[int]
    CONVERSATIONS_FIELD_NUMBER: _ClassVar[int]
    bot: str
    conversations: _containers.RepeatedCompositeFieldContainer[Conversation]
    def __init__(self, bot: _Optional[str] = ..., conversations: _Optional[_Iterable[_Union[Conversation, _Mapping]]] = ...) -> None: ...

class PutConversationsResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
