from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Thread(_message.Message):
    __slots__ = ("id", "question", "body", "date", "author", "answers", "tags", "url", "duplicate_of", "internal", "etag")
    class TagsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    DUPLICATE_OF_FIELD_NUMBER: _ClassVar[int]
    INTERNAL_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    id: str
    question: str
    body: str
    date: str
    author: str
    answers: _containers.RepeatedCompositeFieldContainer[Answer]
    tags: _containers.ScalarMap[str, str]
    url: str
    duplicate_of: _containers.RepeatedScalarFieldContainer[str]
    internal: bool
    etag: str
    def __init__(self, id: _Optional[str] = ..., question: _Optional[str] = ..., body: _Optional[str] = ..., date: _Optional[str] = ..., author: _Optional[str] = ..., answers: _Optional[_Iterable[_Union[Answer, _Mapping]]] = ..., tags: _Optional[_Mapping[str, str]] = ..., url: _Optional[str] = ..., duplicate_of: _Optional[_Iterable[str]] = ..., internal: _Optional[bool] = ..., etag: _Optional[str] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("id", "text", "author", "author_name", "votes", "accepted", "date", "url")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_NAME_FIELD_NUMBER: _ClassVar[int]
    VOTES_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    id: str
    text: str
    author: str
    author_name: str
    votes: int
    accepted: bool
    date: str
    url: str
    def __init__(self, id: _Optional[str] = ..., text: _Optional[str] = ..., author: _Optional[str] = ..., author_name: _Optional[str] = ..., votes: _Optional[int] = ..., accepted: _Optional[bool] = ..., date: _Optional[str] = ..., url: _Optional[str] = ...) -> None: ...

class LabelledPair(_message.Message):
    __slots__ = ("id", "a", "b", "duplicate")
    ID_FIELD_NUMBER: _ClassVar[int]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    DUPLICATE_FIELD_NUMBER: _ClassVar[int]
    id: str
    a: str
    b: str
    duplicate: bool
    def __init__(self, id: _Optional[str] = ..., a: _Optional[str] = ..., b: _Optional[str] = ..., duplicate: _Optional[bool] = ...) -> None: ...
