from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Document(_message.Message):
    __slots__ = ("id", "title", "url", "text", "passages", "tags", "etag", "internal")
    class TagsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    PASSAGES_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    INTERNAL_FIELD_NUMBER: _ClassVar[int]
    id: str
    title: str
    url: str
    text: str
    passages: _containers.RepeatedCompositeFieldContainer[Passage]
    tags: _containers.ScalarMap[str, str]
    etag: str
    internal: bool
    def __init__(self, id: _Optional[str] = ..., title: _Optional[str] = ..., url: _Optional[str] = ..., text: _Optional[str] = ..., passages: _Optional[_Iterable[_Union[Passage, _Mapping]]] = ..., tags: _Optional[_Mapping[str, str]] = ..., etag: _Optional[str] = ..., internal: _Optional[bool] = ...) -> None: ...

class Passage(_message.Message):
    __slots__ = ("text", "runs", "section", "page", "anchor", "blocks")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    RUNS_FIELD_NUMBER: _ClassVar[int]
    SECTION_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    ANCHOR_FIELD_NUMBER: _ClassVar[int]
    BLOCKS_FIELD_NUMBER: _ClassVar[int]
    text: str
    runs: _containers.RepeatedScalarFieldContainer[int]
    section: _containers.RepeatedScalarFieldContainer[str]
    page: int
    anchor: str
    blocks: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, text: _Optional[str] = ..., runs: _Optional[_Iterable[int]] = ..., section: _Optional[_Iterable[str]] = ..., page: _Optional[int] = ..., anchor: _Optional[str] = ..., blocks: _Optional[_Iterable[str]] = ...) -> None: ...
