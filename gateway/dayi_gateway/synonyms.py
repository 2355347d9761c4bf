"""Rewords a question with the owner's synonyms."""

import re
from collections import defaultdict
from collections.abc import Callable

from dayi.v1 import entry_pb2
from dayi_runtime.replica import Snapshot

_MOST_REWORDINGS = 4


class Synonyms:
    def __init__(self, snapshot: Snapshot[entry_pb2.Synonyms], _previous: Synonyms | None) -> None:
        self._others: defaultdict[str, list[str]] = defaultdict(list)
        for group in snapshot.items.values():
            for word in (words := [word.lower() for word in group.words]):
                self._others[word] += [other for other in words if other != word]
        longest_first = sorted(self._others, key=len, reverse=True)
        self._any = re.compile("|".join(map(as_a_word, longest_first)) or "(?!)")

    def rewordings(self, question: str, is_used: Callable[[str], bool]) -> list[str]:
        """Only with words that the bot's entries use, since no others could match better."""
        if not self._others:
            return []
        text = question.lower()
        choices = {found[0]: list(filter(is_used, self._others[found[0]])) for found in self._any.finditer(text)}

        def reworded(turn: int, keeping_used: bool) -> str:
            def choice(found: re.Match[str]) -> str:
                words = [] if keeping_used and is_used(found[0]) else choices[found[0]]
                return words[turn % len(words)] if words else found[0]

            return self._any.sub(choice, text)

        turns = range(min(_MOST_REWORDINGS, max(map(len, choices.values()), default=0)))
        found = dict.fromkeys(reworded(turn, keeping_used) for keeping_used in (True, False) for turn in turns)
        return [one for one in found if one != text][:_MOST_REWORDINGS]


def as_a_word(word: str) -> str:
    """A pattern that finds "pin" in neither "spin" nor "pins". Chinese has no spaces to go by."""
    before, after = (letter.isascii() and letter.isalnum() for letter in (word[0], word[-1]))
    return "(?<![a-z0-9])" * before + re.escape(word) + "(?![a-z0-9])" * after
