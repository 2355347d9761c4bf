"""Recognises content by its sentences, whatever its id, its file and its markup."""

import re
from collections.abc import Iterator

from dayi_services.knowledge.records import Body

_SENTENCE_END = re.compile(r"[\n。！？]|[.!?]\s")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_TELLING = 20  # bytes. Unrelated entries share shorter answers by chance.


def sentences(body: Body) -> set[str]:
    """What the item tells a customer."""
    if "answer" in body:
        answers = [body["answer"], *body.get("answers", {}).values()]
        texts = [text if is_telling(text) else plain(body["question"] + text) for text in answers]
    else:
        texts = list(_texts(body))
    return {sentence for text in texts for part in _SENTENCE_END.split(text) if (sentence := plain(part))}


def is_telling(answer: str) -> bool:
    return len(answer.encode()) >= _TELLING  # A Chinese character says as much as three letters.


def plain(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).casefold()


def _texts(body: Body) -> Iterator[str]:
    yield from (body[name] for name in ("text", "question", "body", "a", "b") if name in body)
    yield from (answer.get("text", "") for answer in body.get("answers", ()))
    yield from body.get("words", ())
