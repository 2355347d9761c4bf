"""A Rasa project: each intent that leads straight to a text becomes an entry."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from dayi_runtime.errors import invalid
from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.files.products import rasa_files
from dayi_services.knowledge.files.products.assembly import Remarks, entry, finished, follow_up, synonyms
from dayi_services.knowledge.files.products.rasa_files import Examples, Response, Story
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.records import Item

_ENTITY = re.compile(r"\[([^\[\]]+)\](?:\([^()]*\)|\{[^{}]*\}|\[\{[^\[\]]*\}\])")
_SLOT = re.compile(r"(?<!\{)\{\w+\}")
_REFUSED = ("out_of_scope", "nlu_fallback")

Responses = Mapping[str, Sequence[Response | str]]


def read(source: Source, notes: list[str]) -> Iterator[Found[Item]]:
    files = {each.name: rasa_files.read(each) for each in (source, *source.companions)}
    responses = {name: each for file in files.values() for name, each in (file.templates | file.responses).items()}
    actions = _actions(story for file in files.values() for story in file.stories)
    actions |= _actions(rule for file in files.values() for rule in file.rules)
    remarks = Remarks()
    intents: dict[str, tuple[str, list[str]]] = {}
    groups = []
    for name, file in files.items():
        for item in file.nlu:
            if item.intent:
                intents.setdefault(item.intent, (f"{name}, intent {item.intent!r}", []))[1].extend(_examples(item))
            elif item.synonym:
                groups.append([item.synonym, *_examples(item)])
            else:
                remarks.add("Lookup tables and regular expressions were skipped", item.lookup or item.regex)
    found, used = [], set()
    for intent, (place, examples) in intents.items():
        names = [f"utter_{intent}"] if "/" in intent else actions.get(intent, [f"utter_{intent}"])
        said = [reply for name in names if (reply := _reply(name, responses, remarks))]
        used.update(names)
        if said and len(said) == len(names):
            parts = (part for each in said for part in (each.text.strip(), each.image and f"![]({each.image})"))
            record = entry(intent, examples, "\n\n".join(filter(None, parts)))
            record.follow_ups = [follow_up(_intent(each.payload), each.title) for one in said for each in one.buttons]
            found.append(Found(record, place))
        elif intent.partition("/")[0] in _REFUSED:
            found.append(Found(entry(intent, examples, "", refusal=True), place))
        else:
            remarks.add("Intents were skipped, as they do not lead straight to a fixed text", intent)
    if not found:
        raise invalid(
            f"{source.name}: No intent has both examples and a response. "
            "Import the project's folder, or its NLU, domain and rule files together."
        )
    ids = {one.record.id for one in found if one.record.question}
    for record, *_ in found:
        if any(link.id not in ids for link in record.follow_ups):
            record.follow_ups = [link for link in record.follow_ups if link.id in ids]
            remarks.add("Buttons that lead to no entry were left out", record.id)
    for name in sorted(responses.keys() - used):
        remarks.add("Responses were skipped, as no intent with examples leads straight to them", name)
    yield from finished(found, remarks)
    yield from synonyms(source.name, groups, remarks)
    remarks.report(source.name, notes)


def _examples(item: Examples) -> list[str]:
    if isinstance(item.examples, str):
        texts = [line.strip().removeprefix("-") for line in item.examples.splitlines()]
    else:
        texts = [example if isinstance(example, str) else example.text for example in item.examples]
    return [_ENTITY.sub(r"\1", text) for text in texts]


def _intent(payload: str) -> str:
    return payload.removeprefix("/").partition("{")[0].strip()


def _actions(stories: Iterable[Story]) -> dict[str, list[str]]:
    """What follows each intent that opens a story. Empty where the stories disagree."""
    seen: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
    for story in stories:
        if story.steps and not story.condition:
            first, *rest = story.steps
            turn = takewhile(lambda step: not step.keys() & {"intent", "or", "user"}, rest)
            actions = tuple(
                str(step["action"]) for step in turn if step.get("action", "action_listen") != "action_listen"
            )
            for step in first["or"] if isinstance(first.get("or"), list) else [first]:
                if isinstance(step, dict) and isinstance(step.get("intent"), str):
                    seen[step["intent"]].add(actions)
    return {intent: list(*ways) if len(ways) == 1 else [] for intent, ways in seen.items()}


def _reply(name: str, responses: Responses, remarks: Remarks) -> Response | None:
    variations = [Response(each) if isinstance(each, str) else each for each in responses.get(name, ())]
    fixed = [
        each for each in variations if (each.text or each.image) and not (each.condition or _SLOT.search(each.text))
    ]
    if fixed and len(variations) > 1:
        remarks.add("Only the first of several variations was kept", name)
    return min(fixed, key=lambda each: bool(each.channel), default=None)
