from dayi.v1 import question_pb2 as _question_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MatchRequest(_message.Message):
    __slots__ = ("bot", "queries", "revision")
    BOT_FIELD_NUMBER: _ClassVar[int]
    QUERIES_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    bot: str
    queries: _containers.RepeatedCompositeFieldContainer[MatchQuery]
    revision: int
    def __init__(self, bot: _Optional[str] = ..., queries: _Optional[_Iterable[_Union[MatchQuery, _Mapping]]] = ..., revision: _Optional[int] = ...) -> None: ...

class MatchQuery(_message.Message):
    __slots__ = ("question", "candidates")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    question: _question_pb2.Question
    candidates: _containers.RepeatedCompositeFieldContainer[_question_pb2.Candidate]
    def __init__(self, question: _Optional[_Union[_question_pb2.Question, _Mapping]] = ..., candidates: _Optional[_Iterable[_Union[_question_pb2.Candidate, _Mapping]]] = ...) -> None: ...

class MatchResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Ranking]
    def __init__(self, results: _Optional[_Iterable[_Union[Ranking, _Mapping]]] = ...) -> None: ...

class Ranking(_message.Message):
    __slots__ = ("candidates",)
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    candidates: _containers.RepeatedCompositeFieldContainer[_question_pb2.Candidate]
    def __init__(self, candidates: _Optional[_Iterable[_Union[_question_pb2.Candidate, _Mapping]]] = ...) -> None: ...

class GetTrialRequest(_message.Message):
    __slots__ = ("bot",)
    BOT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    def __init__(self, bot: _Optional[str] = ...) -> None: ...

class GetTrialResponse(_message.Message):
    __slots__ = ("outcomes", "misfiled")
    OUTCOMES_FIELD_NUMBER: _ClassVar[int]
    MISFILED_FIELD_NUMBER: _ClassVar[int]
    outcomes: _containers.RepeatedCompositeFieldContainer[Outcome]
    misfiled: _containers.RepeatedCompositeFieldContainer[Misfiled]
    def __init__(self, outcomes: _Optional[_Iterable[_Union[Outcome, _Mapping]]] = ..., misfiled: _Optional[_Iterable[_Union[Misfiled, _Mapping]]] = ...) -> None: ...

class Misfiled(_message.Message):
    __slots__ = ("phrasing", "entry_id", "likelier_id")
    PHRASING_FIELD_NUMBER: _ClassVar[int]
    ENTRY_ID_FIELD_NUMBER: _ClassVar[int]
    LIKELIER_ID_FIELD_NUMBER: _ClassVar[int]
    phrasing: str
    entry_id: str
    likelier_id: str
    def __init__(self, phrasing: _Optional[str] = ..., entry_id: _Optional[str] = ..., likelier_id: _Optional[str] = ...) -> None: ...

class Outcome(_message.Message):
    __slots__ = ("question", "expected_id", "found_id", "confidence")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_ID_FIELD_NUMBER: _ClassVar[int]
    FOUND_ID_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    question: str
    expected_id: str
    found_id: str
    confidence: float
    def __init__(self, question: _Optional[str] = ..., expected_id: _Optional[str] = ..., found_id: _Optional[str] = ..., confidence: _Optional[float] = ...) -> None: ...
