"""The words of each bot's entries, from which replies are made."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from dayi.v1 import question_pb2
from dayi.v1.entry_pb2 import Entry
from dayi_gateway.decision import Candidate
from dayi_gateway.messages import FollowUp
from dayi_gateway.synonyms import as_a_word
from dayi_runtime.clock import today
from dayi_runtime.language import Language, script
from dayi_runtime.numbering import number_of
from dayi_runtime.replica import Snapshot


class Bot:
    def __init__(self, snapshot: Snapshot[Entry], _previous: Bot | None) -> None:
        self.entries = snapshot.items
        scripts = Counter(script(entry.question) for entry in self.entries.values())
        self.language: Language = "zh" if scripts["zh"] > scripts["en"] else "en"
        self.bilingual = len(scripts) > 1
        self._titles: dict[tuple[str, Language], str] = {}
        self._used: dict[str, bool] = {}

    def title(self, id: str, language: Language) -> str:
        """The standard question or, if that is in another language, the first phrasing that is not."""
        if (id, language) not in self._titles:
            entry = self.entries[id]
            fitting = (text for text in (entry.question, *entry.phrasings) if script(text) == language)
            self._titles[id, language] = next(fitting, entry.question)
        return self._titles[id, language]

    def has(self, id: str, internal: bool) -> bool:
        """`internal` says whether the caller may be told of internal entries."""
        entry = self.entries.get(id)
        if entry is None or entry.refusal or (entry.end_date and entry.end_date < today()):
            return False
        return internal or not entry.internal

    def candidates(self, ranked: Iterable[question_pb2.Candidate], internal: bool) -> list[Candidate]:
        return [
            Candidate("entry", id, round(one.confidence, 4), entry.refusal)
            for one in ranked
            if (entry := self.entries.get(id := one.entry_id)) and (entry.refusal or self.has(id, internal))
        ]

    def stores(self, question: str) -> bool:
        return question.lower() in self._phrasings

    def uses(self, word: str) -> bool:
        if word not in self._used:
            self._used[word] = word in self._all_text and bool(re.search(as_a_word(word), self._all_text))
        return self._used[word]

    @cached_property
    def numbered(self) -> dict[int, str]:
        return {number_of(id): id for id in self.entries}

    @cached_property
    def _phrasings(self) -> set[str]:
        return {text.lower() for entry in self.entries.values() for text in (entry.question, *entry.phrasings)}

    @cached_property
    def _all_text(self) -> str:
        return "\n".join(self._phrasings)

    def follow_ups(self, entry: Entry, language: Language, internal: bool) -> list[FollowUp]:
        return [
            FollowUp(link.id, link.text or self.title(link.id, language))
            for link in entry.follow_ups
            if self.has(link.id, internal)
        ]
