from dayi.v1 import question_pb2 as _question_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ReadRequest(_message.Message):
    __slots__ = ("question", "text", "always_answer", "with_sentences")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ALWAYS_ANSWER_FIELD_NUMBER: _ClassVar[int]
    WITH_SENTENCES_FIELD_NUMBER: _ClassVar[int]
    question: str
    text: str
    always_answer: bool
    with_sentences: bool
    def __init__(self, question: _Optional[str] = ..., text: _Optional[str] = ..., always_answer: _Optional[bool] = ..., with_sentences: _Optional[bool] = ...) -> None: ...

class ReadResponse(_message.Message):
    __slots__ = ("answers", "sentences")
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    SENTENCES_FIELD_NUMBER: _ClassVar[int]
    answers: _containers.RepeatedCompositeFieldContainer[Span]
    sentences: _containers.RepeatedCompositeFieldContainer[Span]
    def __init__(self, answers: _Optional[_Iterable[_Union[Span, _Mapping]]] = ..., sentences: _Optional[_Iterable[_Union[Span, _Mapping]]] = ...) -> None: ...

class Span(_message.Message):
    __slots__ = ("text", "start", "end", "confidence")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    text: str
    start: int
    end: int
    confidence: float
    def __init__(self, text: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., confidence: _Optional[float] = ...) -> None: ...

class FindRequest(_message.Message):
    __slots__ = ("bot", "question", "revision", "finding_id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    FINDING_ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    question: _question_pb2.Question
    revision: int
    finding_id: str
    def __init__(self, bot: _Optional[str] = ..., question: _Optional[_Union[_question_pb2.Question, _Mapping]] = ..., revision: _Optional[int] = ..., finding_id: _Optional[str] = ...) -> None: ...

class FindResponse(_message.Message):
    __slots__ = ("finding", "others")
    FINDING_FIELD_NUMBER: _ClassVar[int]
    OTHERS_FIELD_NUMBER: _ClassVar[int]
    finding: Finding
    others: _containers.RepeatedCompositeFieldContainer[Finding]
    def __init__(self, finding: _Optional[_Union[Finding, _Mapping]] = ..., others: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ...) -> None: ...

class Finding(_message.Message):
    __slots__ = ("quote", "sentence", "place", "id", "markdown", "is_partial")
    QUOTE_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    MARKDOWN_FIELD_NUMBER: _ClassVar[int]
    IS_PARTIAL_FIELD_NUMBER: _ClassVar[int]
    quote: Span
    sentence: Excerpt
    place: Place
    id: str
    markdown: str
    is_partial: bool
    def __init__(self, quote: _Optional[_Union[Span, _Mapping]] = ..., sentence: _Optional[_Union[Excerpt, _Mapping]] = ..., place: _Optional[_Union[Place, _Mapping]] = ..., id: _Optional[str] = ..., markdown: _Optional[str] = ..., is_partial: _Optional[bool] = ...) -> None: ...

class Excerpt(_message.Message):
    __slots__ = ("before", "marked", "after")
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    MARKED_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    before: str
    marked: str
    after: str
    def __init__(self, before: _Optional[str] = ..., marked: _Optional[str] = ..., after: _Optional[str] = ...) -> None: ...

class Place(_message.Message):
    __slots__ = ("document_id", "etag", "title", "url", "section", "page", "anchor")
    DOCUMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    TITLE_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    SECTION_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    ANCHOR_FIELD_NUMBER: _ClassVar[int]
    document_id: str
    etag: str
    title: str
    url: str
    section: _containers.RepeatedScalarFieldContainer[str]
    page: int
    anchor: str
    def __init__(self, document_id: _Optional[str] = ..., etag: _Optional[str] = ..., title: _Optional[str] = ..., url: _Optional[str] = ..., section: _Optional[_Iterable[str]] = ..., page: _Optional[int] = ..., anchor: _Optional[str] = ...) -> None: ...

class ShowQuoteRequest(_message.Message):
    __slots__ = ("bot", "document_id", "etag", "start", "end", "internal")
    BOT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_ID_FIELD_NUMBER: _ClassVar[int]
    ETAG_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    INTERNAL_FIELD_NUMBER: _ClassVar[int]
    bot: str
    document_id: str
    etag: str
    start: int
    end: int
    internal: bool
    def __init__(self, bot: _Optional[str] = ..., document_id: _Optional[str] = ..., etag: _Optional[str] = ..., start: _Optional[int] = ..., end: _Optional[int] = ..., internal: _Optional[bool] = ...) -> None: ...

class ShowQuoteResponse(_message.Message):
    __slots__ = ("context", "place", "markdown")
    CONTEXT_FIELD_NUMBER: _ClassVar[int]
    PLACE_FIELD_NUMBER: _ClassVar[int]
    MARKDOWN_FIELD_NUMBER: _ClassVar[int]
    context: Excerpt
    place: Place
    markdown: str
    def __init__(self, context: _Optional[_Union[Excerpt, _Mapping]] = ..., place: _Optional[_Union[Place, _Mapping]] = ..., markdown: _Optional[str] = ...) -> None: ...
