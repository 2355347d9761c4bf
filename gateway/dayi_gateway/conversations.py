"""Remembers what "ok" or "the second one" does not say: a customer's language, and what they were last offered."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

from dayi_gateway.bots import Bot
from dayi_gateway.messages import Ask
from dayi_runtime.language import Language, detect

_REMEMBERED = 100_000


@dataclass(slots=True)
class Conversation:
    _language: Language | None = None
    suggestions: Sequence[str] = ()  # ids of entries

    def language_for(self, ask: Ask, bot: Bot) -> Language:
        question = ask.question or ""
        self._language = detect(question) or self._language
        guess: Language = "en" if bot.bilingual and question[:1].isalpha() else bot.language
        return self._language or ask.language or guess


class Conversations:
    """By bot and session. The longest idle are forgotten first."""

    def __init__(self) -> None:
        self._recent: OrderedDict[tuple[str, str], Conversation] = OrderedDict()

    def resume(self, bot: str, session: str) -> Conversation:
        conversation = self._recent.setdefault((bot, session), Conversation())
        self._recent.move_to_end((bot, session))
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return conversation
