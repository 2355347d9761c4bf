"""The JSON of a question and of its reply. `docs/api.md` describes the fields."""

import os
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from dayi_runtime import limits
from dayi_runtime.clock import milliseconds
from dayi_runtime.language import Language

# What the id of a suggestion starts with, when it is not an entry.
SECTION, THREAD = "section:", "thread:"

Label = Annotated[str, Meta(max_length=limits.LABEL_CHARACTERS)]
Ref = Annotated[str, Meta(max_length=limits.QUESTION_CHARACTERS)] | int | None
Tags = Annotated[dict[Label, Label], Meta(max_length=limits.LABELS)] | None
Kind = Literal["faq", "document", "community", "clarify", "social", "handover", "no_answer"]
Reason = Literal["", "picked", "refused", "person"]


class Ask(Struct):
    question: str | None = None
    entry_id: Annotated[str, Meta(max_length=limits.LABEL_CHARACTERS + len(THREAD))] | None = None
    ref: Ref = None
    session: Label | None = None
    tags: Tags = None
    language: Language | None = None
    html: bool = False
    explain: bool = False
    public: bool = False
    log: bool = True


class Source(Struct):
    id: str
    title: str
    url: str = ""
    quote: str = ""
    start: int = 0
    end: int = 0
    section: str = ""
    page: int = 0
    thread: str = ""
    author: str = ""
    date: str = ""


class RankedEntry(Struct):
    id: str
    question: str
    confidence: float


class FollowUp(Struct):
    id: str
    text: str


class Expert(Struct):
    id: str
    name: str
    score: float


class Stage(Struct):
    name: str
    found: str = ""  # the best entry, document, thread or person
    confidence: float | None = None
    milliseconds: float = 0
    failed: bool = False


def _reply_id() -> str:
    return f"m_{milliseconds():012x}{os.urandom(10).hex()}"


class Reply(Struct, kw_only=True):
    id: str = msgspec.field(default_factory=_reply_id)
    ref: Ref
    kind: Kind
    text: str
    confidence: float
    sources: list[Source] = []
    candidates: list[RankedEntry]
    follow_ups: list[FollowUp] = []
    experts: list[Expert] = []
    language: Language
    degraded: bool = False
    reason: Reason = ""
    handed_over: bool = False
    stages: list[Stage] | msgspec.UnsetType = msgspec.UNSET
    html: str | msgspec.UnsetType = msgspec.UNSET
