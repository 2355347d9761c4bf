"""Which files make up a Dialogflow ES agent, and what they hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath, PurePosixPath
from typing import Any

import msgspec

from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.trees import read_json, shaped

AGENT = "agent.json"

_IN_LANGUAGE = re.compile(r"(.*)_(?:usersays|entries)_([\w-]+)")


class Message(msgspec.Struct):
    type: int | str = 0
    lang: str = ""
    platform: str = ""
    condition: str = ""
    speech: str | list[str] = []


class Context(msgspec.Struct):
    name: str = ""
    lifespan: int = 1


class Parameter(msgspec.Struct):
    name: str = ""
    required: bool = False


class Response(msgspec.Struct, rename="camel"):
    messages: list[Message] = []
    affected_contexts: list[Context] = []
    parameters: list[Parameter] = []


class Intent(msgspec.Struct, rename="camel"):
    name: str
    contexts: list[str] = []
    responses: list[Response] = []
    priority: int = 0  # below 0 for one that is switched off
    webhook_used: bool = False
    fallback_intent: bool = False


class Words(msgspec.Struct):
    text: str = ""


class Phrase(msgspec.Struct):
    data: list[Words] = []


class Entity(msgspec.Struct, rename="camel"):
    name: str = ""
    is_enum: bool = False
    is_regexp: bool = False


class Value(msgspec.Struct):
    synonyms: list[str] = []


def with_companions(sources: Sequence[Source]) -> Iterator[Source]:
    """An agent that was unzipped."""
    paths = {source.name: PurePath(source.name) for source in sources}
    roots = {path.parent for path in paths.values() if path.name == AGENT}
    parts: defaultdict[PurePath, list[Source]] = defaultdict(list)
    rest: list[Source] = []
    for source in sources:
        folder = paths[source.name].parent
        is_part = source.suffix == ".json" and folder.name in ("intents", "entities") and folder.parent in roots
        (parts[folder.parent] if is_part else rest).append(source)
    for source in rest:
        path = paths[source.name]
        yield replace(source, companions=tuple(parts[path.parent])) if path.name == AGENT else source


def fits(files: Mapping[str, Source]) -> bool:
    paths = [PurePosixPath(path) for path in files]
    return any(path.name == AGENT for path in paths) and any(path.parent.name == "intents" for path in paths)


def language_of(files: Mapping[str, Source]) -> str:
    agent = next(file for path, file in files.items() if PurePosixPath(path).name == AGENT)
    return str(read(agent, dict[str, Any]).get("language", "en")).lower()


def in_folder(files: Mapping[str, Source], folder: str) -> Iterator[tuple[Source, dict[str, Source]]]:
    """Each intent's or entity's own file, with its file for each language."""
    own: dict[str, Source] = {}
    languages: defaultdict[str, dict[str, Source]] = defaultdict(dict)
    for name, file in files.items():
        if (path := PurePosixPath(name)).parent.name == folder and path.suffix == ".json":
            if match := _IN_LANGUAGE.fullmatch(path.stem):
                languages[match[1]][match[2].lower()] = file
            else:
                own[path.stem] = file
    return ((file, languages[stem]) for stem, file in own.items())


def read[Shape](file: Source, shape: type[Shape]) -> Shape:
    return shaped(read_json(file), shape, file.name, "a part of a Dialogflow ES agent")
