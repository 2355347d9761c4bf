"""Which YAML files make up a Rasa project, and what they hold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import msgspec

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.trees import read_yaml, shaped

SUFFIXES = (".yml", ".yaml")

# Other programs' files have keys such as "rules" and "responses" too, so what is under them counts.
_OF_RASA = re.compile(
    r"^(?:nlu|responses|templates|rules|stories):.*\n(?:[ \t]*+(?:#.*)?\r?\n)*+"
    r"[ \t]*+(?:- +(?:intent|synonym|regex|lookup|rule|story):|[\"']?utter_)",
    re.MULTILINE,
)


class Example(msgspec.Struct):
    text: str


class Examples(msgspec.Struct):
    intent: str = ""
    synonym: str = ""
    regex: str = ""
    lookup: str = ""
    examples: str | list[Example | str] = ""


class Button(msgspec.Struct):
    title: str = ""
    payload: str = ""


class Response(msgspec.Struct):
    text: str = ""
    image: str = ""
    buttons: list[Button] = []
    channel: str = ""
    condition: Any = None


class Story(msgspec.Struct):
    steps: list[dict[str, Any]] = []
    condition: Any = None


class File(msgspec.Struct):
    nlu: list[Examples] = []
    responses: dict[str, list[Response | str]] = {}
    templates: dict[str, list[Response | str]] = {}  # what Rasa 1 called responses
    rules: list[Story] = []
    stories: list[Story] = []


def is_of_rasa(source: Source) -> bool:
    try:
        source.check_size()
        return bool(_OF_RASA.search("".join(source.lines())))
    except ServiceError:
        return False


def with_companions(sources: Sequence[Source]) -> Iterator[Source]:
    """A project is the files under the folder that has its domain, or else all that there are."""
    ours = {source.name: source for source in sources if source.suffix in SUFFIXES and is_of_rasa(source)}
    paths = [PurePath(name) for name in ours]
    roots = {path.parent for path in paths if path.stem == "domain"}
    projects: defaultdict[PurePath | None, list[Source]] = defaultdict(list)
    for source in sources:
        if source.name in ours:
            projects[next((each for each in PurePath(source.name).parents if each in roots), None)].append(source)
        else:  # Whoever gives a project's files gives its config.yml too.
            yield replace(source, incidental=True) if ours and source.suffix in SUFFIXES else source
    for files in projects.values():
        first, *rest = sorted(files, key=lambda file: (PurePath(file.name).stem != "domain", file.name))
        yield replace(first, companions=tuple(rest))


def read(source: Source) -> File:
    tree = read_yaml(source)
    if isinstance(tree, dict):
        tree = {key: value for key, value in tree.items() if value}  # A key with nothing under it is "".
    return shaped(tree, File, source.name, "Rasa's training data")
