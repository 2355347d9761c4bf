"""A Dialogflow ES agent: each intent with training phrases and a text reply becomes an entry."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from dayi_runtime.language import LANGUAGES
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.files.products import dialogflow_files as agent
from dayi_services.knowledge.files.products.assembly import Remarks, distinct, entry, finished, synonyms
from dayi_services.knowledge.files.products.dialogflow_files import Entity, Intent, Phrase, Response, Value
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import FollowUp, Item, Record

_TEXT = ("0", "message")  # a message's type
_FILLED_IN = re.compile(r"\$[A-Za-z]|(?<![\w/])#[A-Za-z][\w-]*\.[A-Za-z]")  # $city, or #context.city


def read(name: str, files: Mapping[str, Source], remarks: Remarks) -> Iterator[Found[Item]]:
    default = agent.language_of(files)
    found: list[tuple[Intent, Found[Record]]] = []
    for file, phrase_files in agent.in_folder(files, "intents"):
        intent = agent.read(file, Intent)
        phrases = {code: agent.read(each, list[Phrase]) for code, each in _spoken(phrase_files, default, remarks)}
        if record := _record(intent, phrases, default, remarks):
            found.append((intent, Found(record, file.name)))
    _link_by_contexts([(intent, one.record) for intent, one in found], remarks)
    yield from finished([one for _, one in found], remarks)
    yield from synonyms(name, _synonyms(files, default, remarks), remarks)
    for path in files:
        if PurePosixPath(path).name.startswith("customSmalltalk"):
            remarks.add("Small talk was skipped, as the export has none of its phrases", path)


def _spoken(files: Mapping[str, Source], default: str, remarks: Remarks) -> Iterator[tuple[str, Source]]:
    """The agent's own language first, then English and Chinese."""
    for code in sorted(files, key=lambda code: code != default):
        if code == default or code[:2] in LANGUAGES:
            yield code, files[code]
        else:
            remarks.add("These languages were skipped", code)


def _record(intent: Intent, phrases: Mapping[str, list[Phrase]], default: str, remarks: Remarks) -> Record | None:
    questions = distinct("".join(part.text for part in each.data) for some in phrases.values() for each in some)
    if not questions:
        remarks.add("Intents were skipped, as they have no training phrases", intent.name)
        return None
    if intent.fallback_intent and not intent.contexts:
        remarks.add("A fallback's phrases teach the bot what to refuse, and its replies were left out", intent.name)
        return entry(intent.name, questions, "", refusal=True)
    response = next(iter(intent.responses), Response())
    replies = {code: text for code in (default, *phrases) if (text := _reply(intent, response, code, remarks))}
    if not replies or intent.fallback_intent:
        remarks.add("Intents were skipped, as they have no fixed reply in text", intent.name)
        return None
    record = entry(intent.name, questions, next(iter(replies.values())), context_only=bool(intent.contexts))
    if len(answers := {code[:2]: text for code, text in reversed(replies.items()) if code[:2] in LANGUAGES}) > 1:
        record.answers = dict(sorted(answers.items()))
    if intent.priority < 0 or any(parameter.required for parameter in response.parameters):
        record.draft = True
        remarks.add("Intents that were switched off, or that ask for parameters, became drafts", intent.name)
    if intent.webhook_used:
        remarks.add("Webhooks are not called, so check that these replies are true without one", intent.name)
    if any(str(message.type) not in _TEXT and not message.platform for message in response.messages):
        remarks.add("Cards and custom payloads were left out", intent.name)
    return record


def _reply(intent: Intent, response: Response, language: str, remarks: Remarks) -> str:
    """Every message is said, each in one of its variations."""
    messages = [
        (message.platform, variations)
        for message in response.messages
        if str(message.type) in _TEXT and message.lang.lower() in ("", language) and not message.condition
        if (variations := distinct([message.speech] if isinstance(message.speech, str) else message.speech))
    ]
    chosen = min((platform for platform, _ in messages), default="")  # the default, which has no name
    texts = []
    for variations in (variations for platform, variations in messages if platform == chosen):
        if not (fixed := [text for text in variations if not _FILLED_IN.search(text)]):
            return ""
        if len(variations) > 1:
            remarks.add("Only the first of several variations was kept", intent.name)
        texts.append(fixed[0])
    return "\n\n".join(texts)


def _link_by_contexts(entries: list[tuple[Intent, Record]], remarks: Remarks) -> None:
    """An intent that needs contexts follows those that set them all."""
    setters = [
        (record, {each.name.lower() for one in intent.responses for each in one.affected_contexts if each.lifespan})
        for intent, record in entries
    ]
    for intent, record in entries:
        if needed := {context.lower() for context in intent.contexts}:
            parents = [parent for parent, contexts in setters if needed <= contexts and parent is not record]
            for parent in parents:
                parent.follow_ups.append(FollowUp(record.id))
            if not parents:
                remarks.add("These answer only as follow-ups, and no imported entry offers them yet", intent.name)


def _synonyms(files: Mapping[str, Source], default: str, remarks: Remarks) -> Iterator[list[str]]:
    for file, value_files in agent.in_folder(files, "entities"):
        entity = agent.read(file, Entity)
        if entity.is_enum or entity.is_regexp:
            remarks.add("Entities that are lists or patterns were skipped", entity.name)
            continue
        for _, each in _spoken(value_files, default, remarks):
            yield from (value.synonyms for value in agent.read(each, list[Value]))
