"""Whether a page's front matter keeps it from the public, as the usual site generators and note apps spell that."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.files.trees import read_yaml

_OPENING = re.compile(r"[\ufeff\s]*(---|\+\+\+)[ \t]*\r?\n")
_CLOSING = re.compile(r"^(?:---|\+\+\+|\.\.\.)[ \t\r]*$", re.MULTILINE)
_PLAIN_FIELD = re.compile(r"^([\w-]+)[ \t]*[:=][ \t\"']*([\w-]+)", re.MULTILINE)
_LONGEST = 100_000
_START_BYTES = 64

_YES, _NO = {"true", "yes", "on", "y", "1", "是"}, {"false", "no", "off", "n", "0", "否"}
_HIDING = {"draft", "internal", "private", "confidential", "hidden", "unlisted", "headless", "草稿", "内部"}
_SHOWING = {"published", "publish", "dg-publish", "public"}
_STATES = {"status", "visibility", "access", "audience"}
_HIDDEN_STATES = {"draft", "internal", "private", "confidential", "unpublished", "草稿", "内部"}
_HIDDEN_TAGS = {"draft", "internal", "草稿", "内部"}  # "private" is as often a page's subject.
_TABLES = {"params", "extra", "build", "_build"}  # where Hugo and Zola keep further fields


def page_says_internal(source: Source) -> bool | None:
    if "_drafts" in PurePath(source.name).parts:  # Jekyll's drafts have no field for it.
        return True
    with source.open() as file:
        start = file.read(_START_BYTES).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # in any encoding
    return says_internal(source.text()) if start.startswith((b"---", b"+++")) else None


def says_internal(text: str) -> bool | None:
    """False when it says that it is public, and None when it says neither."""
    if not (opening := _OPENING.match(text, 0, _LONGEST)) or not (closing := _CLOSING.search(text, opening.end())):
        return None
    block = text[opening.end() : closing.start()][:_LONGEST]
    return max(_verdicts(_fields(block, is_toml=opening[1] == "+++")), default=None)


def _fields(block: str, is_toml: bool) -> Any:
    with suppress(ServiceError, ValueError, RecursionError):
        return tomllib.loads(block) if is_toml else read_yaml(Source.of_bytes("", block.encode("utf-8-sig")))
    return dict(_PLAIN_FIELD.findall(block))  # A slip on another line must not publish a draft.


def _verdicts(fields: Any) -> Iterator[bool]:
    for name, value in fields.items() if isinstance(fields, dict) else ():
        name, listed = name.lower(), value if isinstance(value, list) else str(value).split(",")
        words = {str(word).strip().lstrip("#").lower() for word in listed}
        if name in _TABLES:
            yield from _verdicts(value)
        elif name in _HIDING | _SHOWING and words & (_YES | _NO):
            yield bool(words & (_YES if name in _HIDING else _NO))
        elif name in _STATES and words & (_HIDDEN_STATES | {"public", "published"}):
            yield bool(words & _HIDDEN_STATES)
        elif (name == "tags" and words & _HIDDEN_TAGS) or (name == "render" and words & {"never", "false"}):
            yield True
