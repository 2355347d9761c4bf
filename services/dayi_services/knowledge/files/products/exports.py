"""Recognises which product wrote a JSON, YAML or zip file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files import archive
from dayi_services.knowledge.files.found import Found, Unrelated
from dayi_services.knowledge.files.products import (
    azure_json,
    azure_project,
    chatopera,
    dialogflow,
    dialogflow_files,
    rasa,
    rasa_files,
)
from dayi_services.knowledge.files.products.assembly import Remarks
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.trees import read_json, read_yaml
from dayi_services.knowledge.records import Item

SUFFIXES = (".json", ".zip", *rasa_files.SUFFIXES)

# A broken file with these near its start is a failed save, and skipping it would retire what it once brought.
_TELLING = re.compile(rb'"(?:qnas|qnaList|qnaDocuments|similarQuestions)"|QnAs\.|agent\.json|intents/', re.IGNORECASE)
_START_BYTES = 4096


def with_companions(sources: Sequence[Source]) -> list[Source]:
    for product in (azure_project, dialogflow_files, rasa_files):
        sources = list(product.with_companions(sources))
    return list(sources)


def read(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    """Raises Unrelated before it yields anything."""
    remarks = Remarks()
    if source.suffix in rasa_files.SUFFIXES and rasa_files.is_of_rasa(source):
        yield from rasa.read(source, notes)
    elif source.companions:
        folder = PurePath(source.name).parent
        files = {PurePath(each.name).relative_to(folder).as_posix(): each for each in (source, *source.companions)}
        yield from _read_project(source.name, files, remarks, notes)
    else:
        yield from _read_file(source, remarks, notes)
    remarks.report(source.name, notes)


def _read_file(source: Source, remarks: Remarks, notes: list[str]) -> Iterator[Found[Item]]:
    try:
        content = {".zip": archive.members, ".json": read_json}.get(source.suffix, read_yaml)(source)
    except ServiceError as error:
        with source.open() as file:
            if not source.incidental or _TELLING.search(file.read(_START_BYTES)):
                raise
        raise Unrelated(error.details() or "") from error
    if source.suffix == ".zip":
        return _read_project(source.name, content, remarks, notes)
    if source.suffix != ".json":
        raise Unrelated(f"{source.name}: The file has none of Rasa's intents, responses, rules or stories.")
    if azure_json.fits(content):
        return azure_json.read(source.name, content, remarks)
    if chatopera.fits(content):
        return chatopera.read(source.name, content, remarks)
    raise Unrelated(f"{source.name}: The file is not an export of Azure, QnA Maker or Chatopera.")


def _read_project(name: str, files: Mapping[str, Source], remarks: Remarks, notes: list[str]) -> Iterator[Found[Item]]:
    if dialogflow_files.fits(files):
        return dialogflow.read(name, files, remarks)
    if azure_project.fits(files):
        return azure_project.read(name, files, remarks, notes)
    raise Unrelated(
        f"{name}: The archive is not an export of Azure, Dialogflow ES or MaxKB. To import its files, unzip it."
    )
