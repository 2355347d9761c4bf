from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SummarizeRequest(_message.Message):
    __slots__ = ("bot", "question", "answers", "max_sentences", "max_chars", "preset")
    BOT_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    MAX_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    MAX_CHARS_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    bot: str
    question: str
    answers: _containers.RepeatedCompositeFieldContainer[GivenAnswer]
    max_sentences: int
    max_chars: int
    preset: str
    def __init__(self, bot: _Optional[str] = ..., question: _Optional[str] = ..., answers: _Optional[_Iterable[_Union[GivenAnswer, _Mapping]]] = ..., max_sentences: _Optional[int] = ..., max_chars: _Optional[int] = ..., preset: _Optional[str] = ...) -> None: ...

class GivenAnswer(_message.Message):
    __slots__ = ("text", "sentences", "author", "votes", "accepted")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    VOTES_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    text: str
    sentences: _containers.RepeatedScalarFieldContainer[str]
    author: str
    votes: int
    accepted: bool
    def __init__(self, text: _Optional[str] = ..., sentences: _Optional[_Iterable[str]] = ..., author: _Optional[str] = ..., votes: _Optional[int] = ..., accepted: _Optional[bool] = ...) -> None: ...

class SummarizeResponse(_message.Message):
    __slots__ = ("text", "sentences")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    text: str
    sentences: _containers.RepeatedCompositeFieldContainer[SummarySentence]
    def __init__(self, text: _Optional[str] = ..., sentences: _Optional[_Iterable[_Union[SummarySentence, _Mapping]]] = ...) -> None: ...

class SummarySentence(_message.Message):
    __slots__ = ("text", "answer", "start", "end")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    text: str
    answer: int
    start: int
    end: int
    def __init__(self, text: _Optional[str] = ..., answer: _Optional[int] = ..., start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...

class SummarizeThreadRequest(_message.Message):
    __slots__ = ("bot", "id", "internal")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    INTERNAL_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    internal: bool
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., internal: _Optional[bool] = ...) -> None: ...

class SummarizeThreadResponse(_message.Message):
    __slots__ = ("summary", "thread_id", "question", "etag", "origins")
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    THREAD_ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    ORIGINS_FIELD_NUMBER: _ClassVar[int]
    summary: SummarizeResponse
    thread_id: str
    question: str
    etag: str
    origins: _containers.RepeatedCompositeFieldContainer[Origin]
    def __init__(self, summary: _Optional[_Union[SummarizeResponse, _Mapping]] = ..., thread_id: _Optional[str] = ..., question: _Optional[str] = ..., etag: _Optional[str] = ..., origins: _Optional[_Iterable[_Union[Origin, _Mapping]]] = ...) -> None: ...

class Origin(_message.Message):
    __slots__ = ("answer_id", "index", "author", "date", "url")
    ANSWER_ID_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    AUTHOR_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    answer_id: str
    index: int
    author: str
    date: str
    url: str
    def __init__(self, answer_id: _Optional[str] = ..., index: _Optional[int] = ..., author: _Optional[str] = ..., date: _Optional[str] = ..., url: _Optional[str] = ...) -> None: ...
