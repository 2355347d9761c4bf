"""The mistakes that people make when they type."""

from collections.abc import Iterator
from string import ascii_lowercase


def slips(word: str) -> Iterator[str]:
    """With a letter dropped, swapped with the next, added or replaced."""
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
