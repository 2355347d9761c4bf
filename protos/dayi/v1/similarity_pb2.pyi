from dayi.v1 import question_pb2 as _question_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class FindSimilarRequest(_message.Message):
    __slots__ = ("bot", "question", "top", "threads_only", "revision", "with_bodies")
    BOT_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    THREADS_ONLY_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    WITH_BODIES_FIELD_NUMBER: _ClassVar[int]
    bot: str
    question: _question_pb2.Question
    top: int
    threads_only: bool
    revision: int
    with_bodies: bool
    def __init__(self, bot: _Optional[str] = ..., question: _Optional[_Union[_question_pb2.Question, _Mapping]] = ..., top: _Optional[int] = ..., threads_only: _Optional[bool] = ..., revision: _Optional[int] = ..., with_bodies: _Optional[bool] = ...) -> None: ...

class FindSimilarResponse(_message.Message):
    __slots__ = ("questions",)
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    questions: _containers.RepeatedCompositeFieldContainer[SimilarQuestion]
    def __init__(self, questions: _Optional[_Iterable[_Union[SimilarQuestion, _Mapping]]] = ...) -> None: ...

class SimilarQuestion(_message.Message):
    __slots__ = ("id", "question", "kind", "score", "duplicate", "relevance")
    ID_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    DUPLICATE_FIELD_NUMBER: _ClassVar[int]
    RELEVANCE_FIELD_NUMBER: _ClassVar[int]
    id: str
    question: str
    kind: str
    score: float
    duplicate: bool
    relevance: float
    def __init__(self, id: _Optional[str] = ..., question: _Optional[str] = ..., kind: _Optional[str] = ..., score: _Optional[float] = ..., duplicate: _Optional[bool] = ..., relevance: _Optional[float] = ...) -> None: ...

class CompareRequest(_message.Message):
    __slots__ = ("bot", "pairs", "revision")
    BOT_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    bot: str
    pairs: _containers.RepeatedCompositeFieldContainer[QuestionPair]
    revision: int
    def __init__(self, bot: _Optional[str] = ..., pairs: _Optional[_Iterable[_Union[QuestionPair, _Mapping]]] = ..., revision: _Optional[int] = ...) -> None: ...

class QuestionPair(_message.Message):
    __slots__ = ("a", "b")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    a: str
    b: str
    def __init__(self, a: _Optional[str] = ..., b: _Optional[str] = ...) -> None: ...

class CompareResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Verdict]
    def __init__(self, results: _Optional[_Iterable[_Union[Verdict, _Mapping]]] = ...) -> None: ...

class Verdict(_message.Message):
    __slots__ = ("score", "duplicate")
    SCORE_FIELD_NUMBER: _ClassVar[int]
    DUPLICATE_FIELD_NUMBER: _ClassVar[int]
    score: float
    duplicate: bool
    def __init__(self, score: _Optional[float] = ..., duplicate: _Optional[bool] = ...) -> None: ...

class ListDuplicatesRequest(_message.Message):
    __slots__ = ("bot", "top", "revision", "entries_only")
    BOT_FIELD_NUMBER: _ClassVar[int]
    TOP_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    ENTRIES_ONLY_FIELD_NUMBER: _ClassVar[int]
    bot: str
    top: int
    revision: int
    entries_only: bool
    def __init__(self, bot: _Optional[str] = ..., top: _Optional[int] = ..., revision: _Optional[int] = ..., entries_only: _Optional[bool] = ...) -> None: ...

class ListDuplicatesResponse(_message.Message):
    __slots__ = ("duplicates", "total")
    DUPLICATES_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    duplicates: _containers.RepeatedCompositeFieldContainer[Duplicate]
    total: int
    def __init__(self, duplicates: _Optional[_Iterable[_Union[Duplicate, _Mapping]]] = ..., total: _Optional[int] = ...) -> None: ...

class Duplicate(_message.Message):
    __slots__ = ("a", "b", "score")
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    a: SimilarQuestion
    b: SimilarQuestion
    score: float
    def __init__(self, a: _Optional[_Union[SimilarQuestion, _Mapping]] = ..., b: _Optional[_Union[SimilarQuestion, _Mapping]] = ..., score: _Optional[float] = ...) -> None: ...

class GroupQuestionsRequest(_message.Message):
    __slots__ = ("questions", "counts")
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    questions: _containers.RepeatedScalarFieldContainer[str]
    counts: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, questions: _Optional[_Iterable[str]] = ..., counts: _Optional[_Iterable[int]] = ...) -> None: ...

class GroupQuestionsResponse(_message.Message):
    __slots__ = ("groups",)
    GROUPS_FIELD_NUMBER: _ClassVar[int]
    groups: _containers.RepeatedCompositeFieldContainer[QuestionGroup]
    def __init__(self, groups: _Optional[_Iterable[_Union[QuestionGroup, _Mapping]]] = ...) -> None: ...

class QuestionGroup(_message.Message):
    __slots__ = ("places",)
    PLACES_FIELD_NUMBER: _ClassVar[int]
    places: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, places: _Optional[_Iterable[int]] = ...) -> None: ...
