import datetime

from dayi.v1 import entry_pb2 as _entry_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ListSynonymsRequest(_message.Message):
    __slots__ = ("bot", "page_size", "page_token")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    bot: str
    page_size: int
    page_token: str
    def __init__(self, bot: _Optional[str] = ..., page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListSynonymsResponse(_message.Message):
    __slots__ = ("synonyms", "next_page_token")
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    synonyms: _containers.RepeatedCompositeFieldContainer[_entry_pb2.Synonyms]
    next_page_token: str
    def __init__(self, synonyms: _Optional[_Iterable[_Union[_entry_pb2.Synonyms, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PutSynonymsRequest(_message.Message):
    __slots__ = ("bot", "synonyms")
    BOT_FIELD_NUMBER: _ClassVar[int]
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    bot: str
    synonyms: _entry_pb2.Synonyms
    def __init__(self, bot: _Optional[str] = ..., synonyms: _Optional[_Union[_entry_pb2.Synonyms, _Mapping]] = ...) -> None: ...

class PutSynonymsResponse(_message.Message):
    __slots__ = ("synonyms", "revision")
    SYNONYMS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    synonyms: _entry_pb2.Synonyms
    revision: int
    def __init__(self, synonyms: _Optional[_Union[_entry_pb2.Synonyms, _Mapping]] = ..., revision: _Optional[int] = ...) -> None: ...

class DeleteSynonymsRequest(_message.Message):
    __slots__ = ("bot", "id", "etag")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    etag: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., etag: _Optional[str] = ...) -> None: ...

class DeleteSynonymsResponse(_message.Message):
    __slots__ = ("revision",)
    REVISION_FIELD_NUMBER: _ClassVar[int]
    revision: int
    def __init__(self, revision: _Optional[int] = ...) -> None: ...

class MergeEntriesRequest(_message.Message):
    __slots__ = ("bot", "id", "other_id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    OTHER_ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    other_id: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., other_id: _Optional[str] = ...) -> None: ...

class MergeEntriesResponse(_message.Message):
    __slots__ = ("entry", "revision")
    ENTRY_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    entry: _entry_pb2.Entry
    revision: int
    def __init__(self, entry: _Optional[_Union[_entry_pb2.Entry, _Mapping]] = ..., revision: _Optional[int] = ...) -> None: ...

class Import(_message.Message):
    __slots__ = ("id", "files", "added", "updated", "retired", "create_time")
    ID_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    ADDED_FIELD_NUMBER: _ClassVar[int]
    UPDATED_FIELD_NUMBER: _ClassVar[int]
    RETIRED_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    files: _containers.RepeatedScalarFieldContainer[str]
    added: int
    updated: int
    retired: int
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., files: _Optional[_Iterable[str]] = ..., added: _Optional[int] = ..., updated: _Optional[int] = ..., retired: _Optional[int] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListImportsRequest(_message.Message):
    __slots__ = ("bot",)
    BOT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    def __init__(self, bot: _Optional[str] = ...) -> None: ...

class ListImportsResponse(_message.Message):
    __slots__ = ("imports",)
    IMPORTS_FIELD_NUMBER: _ClassVar[int]
    imports: _containers.RepeatedCompositeFieldContainer[Import]
    def __init__(self, imports: _Optional[_Iterable[_Union[Import, _Mapping]]] = ...) -> None: ...

class UndoImportRequest(_message.Message):
    __slots__ = ("bot", "id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ...) -> None: ...

class UndoImportResponse(_message.Message):
    __slots__ = ("restored", "left", "revision", "kept_internal")
    RESTORED_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    KEPT_INTERNAL_FIELD_NUMBER: _ClassVar[int]
    restored: int
    left: int
    revision: int
    kept_internal: int
    def __init__(self, restored: _Optional[int] = ..., left: _Optional[int] = ..., revision: _Optional[int] = ..., kept_internal: _Optional[int] = ...) -> None: ...
