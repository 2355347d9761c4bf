"""Questions with their answers' places, from files in SQuAD's format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import msgspec

from dayi_models.errors import ModelError

_HELD_OUT_ONE_IN = 10


@dataclass(frozen=True)
class Example:
    question: str
    text: str
    spans: tuple[tuple[int, int], ...] = ()  # one from each person who answered; none when the text does not answer
    title: str = ""

    @property
    def answers(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]


class _Answer(msgspec.Struct):
    text: str
    start: int = -1
    answer_start: int = -1


class _Columns(msgspec.Struct):
    """Answers as the `datasets` library writes them."""

    text: list[str]
    answer_start: list[int]


class _Question(msgspec.Struct):
    question: str
    answers: list[_Answer] | _Columns


class _Line(_Question):
    context: str
    title: str = ""


class _Paragraph(msgspec.Struct):
    context: str
    qas: list[_Question]


class _Article(msgspec.Struct):
    paragraphs: list[_Paragraph]
    title: str = ""


class _Squad(msgspec.Struct):
    data: list[_Article]


def load(folders: Sequence[Path], *parts: str) -> list[Example]:
    """From the .json and .jsonl files whose names hold the first of `parts` that a folder has."""
    examples: list[Example] = []
    for folder in folders:
        files = [path for path in sorted(folder.glob("*")) if path.suffix.lower() in (".json", ".jsonl")]
        groups = ([path for path in files if part in path.stem.lower()] for part in parts)
        for path in next(filter(None, groups), []):
            try:
                examples += _read(path)
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                raise ModelError(f"{path}: This is not SQuAD's format in UTF-8: {error}.") from error
    return examples


def hold_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to train on, and a tenth to calibrate on. Whole articles go one way, so that none is seen in both."""
    titled = len({example.title for example in examples}) > _HELD_OUT_ONE_IN
    groups = {example.title if titled else example.text for example in examples} - {""}
    held = set(sorted(groups, key=lambda group: crc32(group.encode()))[: len(groups) // _HELD_OUT_ONE_IN])
    parts: tuple[list[Example], list[Example]] = ([], [])
    for example in examples:
        parts[(example.title if titled else example.text) in held].append(example)
    return parts


def _read(path: Path) -> Iterator[Example]:
    content = path.read_text("utf-8-sig")
    if path.suffix.lower() == ".jsonl":
        for line in msgspec.json.Decoder(_Line).decode_lines(content):
            yield _example(path, line, line.context, line.title)
    else:
        for article in msgspec.json.decode(content, type=_Squad).data:
            for paragraph in article.paragraphs:
                yield from (_example(path, asked, paragraph.context, article.title) for asked in paragraph.qas)


def _example(path: Path, asked: _Question, text: str, title: str) -> Example:
    if isinstance(asked.answers, _Columns):
        answers = list(zip(asked.answers.text, asked.answers.answer_start, strict=False))
    else:
        answers = [(answer.text, max(answer.start, answer.answer_start)) for answer in asked.answers]
    spans = []
    for answer, stated in answers:
        start = stated if stated >= 0 and text.startswith(answer, stated) else text.find(answer)
        if start >= 0 and answer.strip():
            spans.append((start, start + len(answer)))
    if answers and not spans:
        raise ModelError(f"{path}: The answer to {asked.question!r} is not in its context.")
    return Example(asked.question, text, tuple(spans), title.replace("_", " "))
