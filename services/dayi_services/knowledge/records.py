"""An entry as it is stored and as file readers yield it, and the rules that it must keep."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import msgspec

from dayi.v1 import entry_pb2
from dayi_runtime import limits
from dayi_runtime.errors import invalid, shorten, too_large
from dayi_runtime.language import LANGUAGES

type Body = dict[str, Any]  # an item as the database holds it

PUBLIC: dict[str, Any] = {"internal": False}  # which a stored body leaves unsaid


class FollowUp(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    text: str = ""


class Visible(msgspec.Struct, kw_only=True):
    internal: bool | None = None  # None leaves it to the part's default


class Item(Visible, omit_defaults=True, forbid_unknown_fields=True):
    """Any piece of content."""

    id: str

    def body(self) -> dict[str, Any]:
        """The fields that the database holds as JSON."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        del fields["type"], fields["id"]
        if not self.internal:
            fields.pop("internal", None)
        return fields

    def check(self) -> None:
        raise NotImplementedError


class Record(Item, tag="entry"):
    question: str
    answer: str
    phrasings: list[str] = []
    answers: dict[str, str] = {}
    tags: dict[str, str] = {}
    follow_ups: list[FollowUp] = []
    draft: bool = False
    end_date: str = ""
    context_only: bool = False
    refusal: bool = False
    source: str = ""

    @classmethod
    def from_proto(cls, entry: entry_pb2.Entry) -> Record:
        follow_ups = [FollowUp(link.id, link.text) for link in entry.follow_ups]
        answers, tags = dict(sorted(entry.answers.items())), dict(sorted(entry.tags.items()))
        states = {name: getattr(entry, name) for name in ("draft", "end_date", "context_only", "refusal", "source")}
        texts = entry.question, entry.answer, list(entry.phrasings)
        return cls(entry.id, *texts, answers, tags, follow_ups, **states, internal=stated_visibility(entry))

    def add_phrasings(self, texts: Iterable[str]) -> None:
        self.phrasings = [text for text in dict.fromkeys([*self.phrasings, *texts]) if text != self.question]

    def check(self) -> None:
        check_texts("id", [self.id], limits.LABEL_CHARACTERS)
        check_texts("question", [self.question], limits.QUESTION_CHARACTERS)
        check_texts("phrasing", self.phrasings, limits.QUESTION_CHARACTERS)
        answers = [self.answer, *self.answers.values()]
        check_texts(
            "answer", filter(str.strip, answers) if self.draft or self.refusal else answers, limits.ANSWER_CHARACTERS
        )
        check_texts("source", filter(None, [self.source]), limits.QUESTION_CHARACTERS)
        if self.end_date and not _is_day(self.end_date):
            raise invalid(f"The end date {shorten(self.end_date)} is not a day such as 2027-03-31.")
        check_tags(self.tags)
        labels = [label for link in self.follow_ups for label in (link.id, link.text or link.id)]
        check_texts("follow-up", labels, limits.LABEL_CHARACTERS)
        for name, count, limit in (
            ("phrasings", len(self.phrasings), limits.PHRASINGS),
            ("follow-ups", len(self.follow_ups), limits.LABELS),
        ):
            if count > limit:
                raise too_large(f"The entry has {count:,} {name}, and the limit is {limit:,}.")
        for language in self.answers:
            if language not in LANGUAGES:
                raise invalid(f"Answers can be in 'en' or 'zh', not {shorten(language)}.")


class SynonymsRecord(Item, tag="synonyms"):
    words: list[str]

    def check(self) -> None:
        check_texts("id", [self.id], limits.LABEL_CHARACTERS)
        check_texts("synonym", self.words, limits.LABEL_CHARACTERS)
        if not 2 <= len(self.words) <= limits.LABELS:
            raise invalid(f"A group of synonyms has from 2 to {limits.LABELS} words, not {len(self.words):,}.")


def _is_day(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def stated_visibility(message: Any) -> bool | None:
    return message.internal if message.HasField("internal") else None


def check_url(url: str) -> None:
    check_texts("url", filter(None, [url]), limits.QUESTION_CHARACTERS)
    if url and not url.lower().startswith(("http://", "https://")):
        raise invalid(f"The url {shorten(url)} does not start with http:// or https://.")


def check_tags(tags: dict[str, str]) -> None:
    check_texts("tag", [*tags, *filter(None, tags.values())], limits.LABEL_CHARACTERS)
    if len(tags) > limits.LABELS:
        raise too_large(f"There are {len(tags):,} tags, and the limit is {limits.LABELS:,}.")


def check_texts(name: str, texts: Iterable[str], limit: int) -> None:
    for text in texts:
        if not text.strip():
            raise invalid(f"The {name} is empty.")
        if len(text) > limit:
            raise too_large(f"The {name} is too long: {len(text):,} characters, and the limit is {limit:,}.")


def to_proto(id: str, body: dict[str, Any], revision: int) -> entry_pb2.Entry:
    return entry_pb2.Entry(id=id, etag=str(revision), **PUBLIC | body)


def synonyms_to_proto(id: str, body: dict[str, Any], revision: int) -> entry_pb2.Synonyms:
    return entry_pb2.Synonyms(id=id, words=body["words"], etag=str(revision))
