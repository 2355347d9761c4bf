"""JSON and YAML files, within limits on how far they nest and expand."""

from typing import Any

import msgspec

from dayi_runtime import limits
from dayi_runtime.errors import ServiceError, invalid, too_large
from dayi_services.knowledge.files.source import Source

DEEPEST = 100
_NODE_BYTES = 16  # what a value counts for besides its text


def read_json(source: Source) -> Any:
    source.check_size()
    try:
        tree = msgspec.json.decode(source.text())
    except RecursionError as error:
        raise _too_deep(source) from error
    except msgspec.DecodeError as error:
        raise invalid(f"{source.name}: The file is not valid JSON: {error}.") from error
    level = [tree]
    for _ in range(DEEPEST + 1):
        branches = (node.values() if isinstance(node, dict) else node for node in level if type(node) in (dict, list))
        level = [child for branch in branches for child in branch]
    if level:
        raise _too_deep(source)
    return tree


def read_yaml(source: Source) -> Any:
    """Every value is text, so that an answer such as "no" or "1.10" stays as it was typed."""
    import yaml

    source.check_size()
    text, loader = source.text(), getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        _check_expansion(source, yaml.parse(text, loader))
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # The scanner looks ahead, and has a limit of its own.
            raise _too_deep(source) from error
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise invalid(f"{source.name}{line}: The file is not valid YAML: {error.problem}.") from error
    except yaml.YAMLError as error:
        raise invalid(f"{source.name}: The file is not valid YAML: it has a control character.") from error


def shaped[Shape](tree: Any, shape: type[Shape], place: str, what: str) -> Shape:
    try:
        return msgspec.convert(tree, shape, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(f"{place}: This is not {what}: {error}.") from error


def _check_expansion(source: Source, events: Any) -> None:
    """Before anything is built, since a few aliases of aliases can stand for billions of values."""
    import yaml

    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            total += _NODE_BYTES
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = total - start
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + _NODE_BYTES
            total += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            total += sizes.get(event.anchor, 0)
        if len(opened) > DEEPEST:
            raise _too_deep(source)
        if total > limits.FILE_BYTES:
            raise too_large(f"{source.name}: The YAML expands to over {limits.FILE_BYTES // limits.MEGABYTE} MB.")


def _too_deep(source: Source) -> ServiceError:
    return too_large(f"{source.name}: The file is nested over {DEEPEST} levels deep.")
