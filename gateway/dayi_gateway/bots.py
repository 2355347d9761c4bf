"""The words of each bot's entries, from which replies are made."""

from collections import Counter

from dayi.v1.entry_pb2 import Entry
from dayi_gateway.messages import FollowUp
from dayi_runtime.language import Language, script
from dayi_runtime.replica import Snapshot


class Bot:
    def __init__(self, snapshot: Snapshot[Entry], _previous: "Bot | None") -> None:
        self.entries = snapshot.items
        scripts = Counter(script(entry.question) for entry in self.entries.values())
        self.language: Language = "zh" if scripts["zh"] > scripts["en"] else "en"
        self.bilingual = len(scripts) > 1
        self._titles: dict[tuple[str, Language], str] = {}

    def title(self, id: str, language: Language) -> str:
        """The standard question or, if that is in another language, the first phrasing that is not."""
        if (id, language) not in self._titles:
            entry = self.entries[id]
            fitting = (text for text in (entry.question, *entry.phrasings) if script(text) == language)
            self._titles[id, language] = next(fitting, entry.question)
        return self._titles[id, language]

    def has(self, id: str, internal: bool) -> bool:
        """`internal` says whether the caller may be told of internal entries."""
        return id in self.entries and (internal or not self.entries[id].internal)

    def follow_ups(self, entry: Entry, language: Language, internal: bool) -> list[FollowUp]:
        return [
            FollowUp(link.id, link.text or self.title(link.id, language))
            for link in entry.follow_ups
            if self.has(link.id, internal)
        ]
