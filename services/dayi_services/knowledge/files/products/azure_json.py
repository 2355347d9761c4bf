"""The JSON of Azure question answering and QnA Maker."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from dayi_services.knowledge.files.found import Found
from dayi_services.knowledge.files.ids import give_ids
from dayi_services.knowledge.files.products.assembly import Remarks, entry, finished, follow_up, synonyms
from dayi_services.knowledge.files.trees import shaped
from dayi_services.knowledge.records import FollowUp, Item, Record

SUGGESTIONS = "Suggested questions that nobody had accepted were left out of these entries"

_LISTS = ("qnas", "qnadocuments", "qnalist", "value", "synonyms", "wordalterations")


class _Shape(msgspec.Struct, rename=lambda name: name.replace("_", "")):
    """As `lowered` leaves it."""


class Prompt(_Shape):
    qna_id: int = 0
    display_text: str = ""
    display_order: int = 0
    qna: _Pair | None = None  # A request to create a knowledge base may hold the entry itself.


class _Dialog(_Shape):
    is_context_only: bool = False
    prompts: list[Prompt] = []


class _Tag(_Shape):
    name: str
    value: str | int | bool = ""


class _Pair(_Shape):
    id: int | str = 0
    questions: list[str] = []
    answer: str = ""
    source: str = ""
    metadata: dict[str, str | int | bool] | list[_Tag] = []
    dialog: _Dialog | None = None
    context: _Dialog | None = None  # QnA Maker's name for it
    active_learning_suggestions: list[Any] = []
    alternate_question_clusters: list[Any] = []
    alterations: list[str] = []  # in place of all the rest, for a group of synonyms


def lowered(tree: Any) -> Any:
    """Microsoft's tools differ in the case of their keys, and in whether they write nulls."""
    if isinstance(tree, dict):
        return {key.lower(): lowered(value) for key, value in tree.items() if value is not None}
    return [lowered(item) for item in tree] if isinstance(tree, list) else tree


def follow_ups(prompts: Sequence[Prompt]) -> list[FollowUp]:
    ordered = sorted(prompts, key=lambda prompt: prompt.display_order)
    return [follow_up(str(prompt.qna.id if prompt.qna else prompt.qna_id), prompt.display_text) for prompt in ordered]


def fits(tree: Any) -> bool:
    return any("alterations" in item or {"questions", "answer"} <= item.keys() for item in _items(lowered(tree)))


def read(name: str, tree: Any, remarks: Remarks) -> Iterator[Found[Item]]:
    tree = lowered(tree)
    found: list[Found[Record]] = []
    groups = []
    for number, item in enumerate(_items(tree), 1):
        place = f"{name}, item {number}"
        pair = shaped(item, _Pair, place, "one of Azure's question and answer pairs")
        if "alterations" in item:
            groups.append(pair.alterations)
        else:
            found += (Found(record, place) for record in _records(pair, remarks))
    # An entry that is spelt out in a prompt may be in the list too.
    yield from finished(list({repr(one.record): one for one in found}.values()), remarks)
    yield from synonyms(name, groups, remarks)
    for key in ("urls", "files") if isinstance(tree, dict) else ():
        for link in tree[key] if isinstance(tree.get(key), list) else ():
            shown = link.get("filename", "") if isinstance(link, dict) else link
            remarks.add("Links are not followed. Import what they lead to as well", str(shown))


def _items(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, list):
        yield from (item for item in tree if isinstance(item, dict))
    elif isinstance(tree, dict):
        for key in ("assets", *_LISTS):
            yield from _items(tree.get(key))


def _records(pair: _Pair, remarks: Remarks) -> list[Record]:
    """Its own first, then those that its prompts spell out."""
    dialog = pair.dialog or pair.context or _Dialog()
    tags = pair.metadata if isinstance(pair.metadata, dict) else {tag.name: tag.value for tag in pair.metadata}
    record = entry(str(pair.id or ""), pair.questions, pair.answer, source=pair.source.strip())
    record.tags = {key.strip().lower(): str(value).strip().lower() for key, value in tags.items()}
    record.context_only = dialog.is_context_only
    records = [record]
    for inner in (prompt.qna for prompt in dialog.prompts if prompt.qna):
        children = _records(inner, remarks)
        give_ids(children[:1], scope=record.question)
        inner.id = children[0].id
        records += children
    record.follow_ups = follow_ups(dialog.prompts)
    if pair.active_learning_suggestions or pair.alternate_question_clusters:
        remarks.add(SUGGESTIONS, record.id or record.question)
    return records
