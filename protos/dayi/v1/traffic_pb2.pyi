from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Turn(_message.Message):
    __slots__ = ("id", "time", "session", "question", "kind", "confidence", "entry_id", "reply", "doubtful", "picked")
    ID_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    SESSION_FIELD_NUMBER: _ClassVar[int]
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    ENTRY_ID_FIELD_NUMBER: _ClassVar[int]
    REPLY_FIELD_NUMBER: _ClassVar[int]
    DOUBTFUL_FIELD_NUMBER: _ClassVar[int]
    PICKED_FIELD_NUMBER: _ClassVar[int]
    id: str
    time: int
    session: str
    question: str
    kind: str
    confidence: float
    entry_id: str
    reply: str
    doubtful: bool
    picked: bool
    def __init__(self, id: _Optional[str] = ..., time: _Optional[int] = ..., session: _Optional[str] = ..., question: _Optional[str] = ..., kind: _Optional[str] = ..., confidence: _Optional[float] = ..., entry_id: _Optional[str] = ..., reply: _Optional[str] = ..., doubtful: _Optional[bool] = ..., picked: _Optional[bool] = ...) -> None: ...

class LogTurnsRequest(_message.Message):
    __slots__ = ("bot", "turns")
    BOT_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    bot: str
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    def __init__(self, bot: _Optional[str] = ..., turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ...) -> None: ...

class LogTurnsResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PutFeedbackRequest(_message.Message):
    __slots__ = ("bot", "reply_id", "helpful")
    BOT_FIELD_NUMBER: _ClassVar[int]
    REPLY_ID_FIELD_NUMBER: _ClassVar[int]
    HELPFUL_FIELD_NUMBER: _ClassVar[int]
    bot: str
    reply_id: str
    helpful: bool
    def __init__(self, bot: _Optional[str] = ..., reply_id: _Optional[str] = ..., helpful: _Optional[bool] = ...) -> None: ...

class PutFeedbackResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetTranscriptRequest(_message.Message):
    __slots__ = ("bot", "reply_id")
    BOT_FIELD_NUMBER: _ClassVar[int]
    REPLY_ID_FIELD_NUMBER: _ClassVar[int]
    bot: str
    reply_id: str
    def __init__(self, bot: _Optional[str] = ..., reply_id: _Optional[str] = ...) -> None: ...

class GetTranscriptResponse(_message.Message):
    __slots__ = ("turns",)
    TURNS_FIELD_NUMBER: _ClassVar[int]
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    def __init__(self, turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ...) -> None: ...

class Doubt(_message.Message):
    __slots__ = ("question", "unanswered", "unsure", "disliked", "confidence", "picked_id", "time")
    QUESTION_FIELD_NUMBER: _ClassVar[int]
    UNANSWERED_FIELD_NUMBER: _ClassVar[int]
    UNSURE_FIELD_NUMBER: _ClassVar[int]
    DISLIKED_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    PICKED_ID_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    question: str
    unanswered: int
    unsure: int
    disliked: int
    confidence: float
    picked_id: str
    time: int
    def __init__(self, question: _Optional[str] = ..., unanswered: _Optional[int] = ..., unsure: _Optional[int] = ..., disliked: _Optional[int] = ..., confidence: _Optional[float] = ..., picked_id: _Optional[str] = ..., time: _Optional[int] = ...) -> None: ...

class ListDoubtsRequest(_message.Message):
    __slots__ = ("bot",)
    BOT_FIELD_NUMBER: _ClassVar[int]
    bot: str
    def __init__(self, bot: _Optional[str] = ...) -> None: ...

class ListDoubtsResponse(_message.Message):
    __slots__ = ("doubts",)
    DOUBTS_FIELD_NUMBER: _ClassVar[int]
    doubts: _containers.RepeatedCompositeFieldContainer[Doubt]
    def __init__(self, doubts: _Optional[_Iterable[_Union[Doubt, _Mapping]]] = ...) -> None: ...

class ResolveDoubtsRequest(_message.Message):
    __slots__ = ("bot", "questions", "action", "entry_id", "answer", "others")
    BOT_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ENTRY_ID_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    OTHERS_FIELD_NUMBER: _ClassVar[int]
    bot: str
    questions: _containers.RepeatedScalarFieldContainer[str]
    action: str
    entry_id: str
    answer: str
    others: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, bot: _Optional[str] = ..., questions: _Optional[_Iterable[str]] = ..., action: _Optional[str] = ..., entry_id: _Optional[str] = ..., answer: _Optional[str] = ..., others: _Optional[_Iterable[str]] = ...) -> None: ...

class ResolveDoubtsResponse(_message.Message):
    __slots__ = ("entry_id", "revision")
    ENTRY_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    entry_id: str
    revision: int
    def __init__(self, entry_id: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class GetStatisticsRequest(_message.Message):
    __slots__ = ("bot", "days", "utc_offset_minutes")
    BOT_FIELD_NUMBER: _ClassVar[int]
    DAYS_FIELD_NUMBER: _ClassVar[int]
    UTC_OFFSET_MINUTES_FIELD_NUMBER: _ClassVar[int]
    bot: str
    days: int
    utc_offset_minutes: int
    def __init__(self, bot: _Optional[str] = ..., days: _Optional[int] = ..., utc_offset_minutes: _Optional[int] = ...) -> None: ...

class Tally(_message.Message):
    __slots__ = ("name", "questions", "answered", "helpful", "unhelpful")
    NAME_FIELD_NUMBER: _ClassVar[int]
    QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    ANSWERED_FIELD_NUMBER: _ClassVar[int]
    HELPFUL_FIELD_NUMBER: _ClassVar[int]
    UNHELPFUL_FIELD_NUMBER: _ClassVar[int]
    name: str
    questions: int
    answered: int
    helpful: int
    unhelpful: int
    def __init__(self, name: _Optional[str] = ..., questions: _Optional[int] = ..., answered: _Optional[int] = ..., helpful: _Optional[int] = ..., unhelpful: _Optional[int] = ...) -> None: ...

class GetStatisticsResponse(_message.Message):
    __slots__ = ("days", "top_entries", "top_questions")
    DAYS_FIELD_NUMBER: _ClassVar[int]
    TOP_ENTRIES_FIELD_NUMBER: _ClassVar[int]
    TOP_QUESTIONS_FIELD_NUMBER: _ClassVar[int]
    days: _containers.RepeatedCompositeFieldContainer[Tally]
    top_entries: _containers.RepeatedCompositeFieldContainer[Tally]
    top_questions: _containers.RepeatedCompositeFieldContainer[Tally]
    def __init__(self, days: _Optional[_Iterable[_Union[Tally, _Mapping]]] = ..., top_entries: _Optional[_Iterable[_Union[Tally, _Mapping]]] = ..., top_questions: _Optional[_Iterable[_Union[Tally, _Mapping]]] = ...) -> None: ...

class Handover(_message.Message):
    __slots__ = ("id", "bot", "body", "url", "secret")
    ID_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    URL_FIELD_NUMBER: _ClassVar[int]
    SECRET_FIELD_NUMBER: _ClassVar[int]
    id: str
    bot: str
    body: bytes
    url: str
    secret: str
    def __init__(self, id: _Optional[str] = ..., bot: _Optional[str] = ..., body: _Optional[bytes] = ..., url: _Optional[str] = ..., secret: _Optional[str] = ...) -> None: ...

class CreateHandoverRequest(_message.Message):
    __slots__ = ("bot", "id", "body")
    BOT_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    BODY_FIELD_NUMBER: _ClassVar[int]
    bot: str
    id: str
    body: bytes
    def __init__(self, bot: _Optional[str] = ..., id: _Optional[str] = ..., body: _Optional[bytes] = ...) -> None: ...

class CreateHandoverResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ClaimHandoversRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ClaimHandoversResponse(_message.Message):
    __slots__ = ("handovers",)
    HANDOVERS_FIELD_NUMBER: _ClassVar[int]
    handovers: _containers.RepeatedCompositeFieldContainer[Handover]
    def __init__(self, handovers: _Optional[_Iterable[_Union[Handover, _Mapping]]] = ...) -> None: ...

class FinishHandoverRequest(_message.Message):
    __slots__ = ("id", "error")
    ID_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    id: str
    error: str
    def __init__(self, id: _Optional[str] = ..., error: _Optional[str] = ...) -> None: ...

class FinishHandoverResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
