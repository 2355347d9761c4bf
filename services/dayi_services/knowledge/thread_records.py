"""Threads and labelled pairs as they are stored and as file readers yield them, and the rules that they must keep."""

import hashlib
from typing import Any

from msgspec import Struct, field

from dayi.v1 import thread_pb2
from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large
from dayi_services.knowledge.records import PUBLIC, Item, check_tags, check_texts, check_url


class AnswerRecord(Struct, omit_defaults=True):
    id: str = ""
    text: str = ""
    author: str = ""
    author_name: str = ""
    votes: int = 0
    accepted: bool = False
    date: str = ""
    url: str = ""

    def check(self) -> None:
        _check_post("answer", self.text)
        check_texts("answer's id", [self.id], limits.LABEL_CHARACTERS)
        check_texts("author", filter(None, [self.author, self.author_name]), limits.LABEL_CHARACTERS)
        check_url(self.url)
        if abs(self.votes) >= 2**31:
            raise invalid("The votes are out of range.")


class ThreadRecord(Item, tag="thread"):
    question: str
    # `body` names a method of every item.
    details: str = field(default="", name="body")
    date: str = ""
    author: str = ""
    answers: list[AnswerRecord] = field(default_factory=list)
    tags: dict[str, str] = field(default_factory=dict)
    url: str = ""
    duplicate_of: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.id = self.id or made_id("t", self.question, self.details)
        for number, answer in enumerate(self.answers, 1):
            answer.id = answer.id or str(number)

    def check(self) -> None:
        check_texts("id", [self.id, *self.duplicate_of], limits.LABEL_CHARACTERS)
        check_texts("question", [self.question], limits.QUESTION_CHARACTERS)
        check_texts("author", filter(None, [self.author]), limits.LABEL_CHARACTERS)
        _check_post("body", self.details)
        check_tags(self.tags)
        check_url(self.url)
        if len(self.answers) > limits.ANSWERS:
            raise too_large(f"The thread has more answers than the limit of {limits.ANSWERS:,}.")
        for answer in self.answers:
            answer.check()


class PairRecord(Item, tag="pair"):
    a: str
    b: str
    duplicate: bool

    def check(self) -> None:
        check_texts("id", [self.id], limits.LABEL_CHARACTERS)
        check_texts("question", [self.a, self.b], limits.QUESTION_CHARACTERS)


def _check_post(name: str, text: str) -> None:
    check_texts(name, [text] if text.strip() else [], limits.POST_CHARACTERS)


def made_id(prefix: str, *content: object) -> str:
    """For an item that came without one. It lasts while rows move and answers are added."""
    return prefix + hashlib.sha256(repr(content).encode()).hexdigest()[:16]


def to_proto(id: str, body: dict[str, Any], revision: int) -> thread_pb2.Thread:
    return thread_pb2.Thread(id=id, etag=str(revision), **PUBLIC | body)


def pair_to_proto(id: str, body: dict[str, Any], _revision: int) -> thread_pb2.LabelledPair:
    return thread_pb2.LabelledPair(id=id, a=body["a"], b=body["b"], duplicate=body["duplicate"])
