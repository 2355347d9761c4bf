"""A three-way merge of an item: as its file last brought it, as it was edited by hand, and as the file has it now."""

from typing import Any, NamedTuple

from dayi_services.knowledge.records import Body

# Who may be told an item is for `visibility` to say, and a document's passages go with its text.
_NOT_MERGED = ("internal", "passages")


class Merged(NamedTuple):
    body: Body  # without `internal`
    conflicts: list[str]  # fields that both changed, such as "answer" or "tags.region"


def merge(base: Body, edited: Body, incoming: Body, file_wins: bool) -> Merged:
    conflicts: list[str] = []

    def merged(path: str, before: Any, ours: Any, theirs: Any) -> Any:
        """None stands for a field that is not there."""
        if ours in (before, theirs):
            return theirs
        if theirs == before:
            return ours
        sides = [keyed for side in (before, ours, theirs) if (keyed := _by_key(side)) is not None]
        if len(sides) < 3 or "." in path:  # A member, such as one follow-up, is merged whole.
            conflicts.append(path)
            return theirs if file_wins else ours
        values = {
            key: merged(f"{path}.{key}" if path else key, *(side.get(key) for side in sides))
            for key in sides[2] | sides[1]
        }
        kept = {key: value for key, value in values.items() if value is not None}
        return (list(kept.values()) if isinstance(ours or theirs, list) else kept) or None

    body: Body = dict(merged("", _fields(base), _fields(edited), _fields(incoming)))
    if "passages" in incoming:
        body["passages"] = (incoming if body["text"] == incoming["text"] else edited)["passages"]
    return Merged(body, conflicts)


def differences(one: Body, other: Body) -> list[str]:
    """The names of the fields that differ."""
    return [name for name in _fields(one | other) if one.get(name) != other.get(name)]


def _fields(body: Body) -> Body:
    return {name: value for name, value in body.items() if name not in _NOT_MERGED}


def _by_key(value: Any) -> dict[str, Any] | None:
    """Tags go by name, phrasings by their text, and follow-ups by id. None for a value that has no members."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {} if value is None else None
    keyed = {member if isinstance(member, str) else member["id"]: member for member in value}
    return keyed if len(keyed) == len(value) or isinstance(value[0], str) else None
