"""Who may be told an imported item. What has been internal becomes public only by an explicit choice.

There are three: `--public`, an edit by hand, and a file that changes its own mark on the item from yes to no. A mark
that is merely gone, a new name, a new id and a settled conflict are not choices.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from dayi.v1.knowledge_pb2 import ImportFilesRequest
from dayi_services.knowledge.likeness import sentences
from dayi_services.knowledge.parts import BATCH, DOCUMENTS, ENTRIES, PAIRS, SYNONYMS, Change, Part
from dayi_services.knowledge.records import Body, stated_visibility
from dayi_services.knowledge.staging import Staged

_COMPARED = (ENTRIES, DOCUMENTS)  # Threads are too many, and are internal unless a file says otherwise.


class Visibility(NamedTuple):
    usual: bool = False  # internal by its file alone
    brought: bool = False  # internal, but for any edit by hand
    internal: bool = False
    marked: bool = False  # as in `schema`


class InternalText:
    """The sentences that only internal entries and documents have, or had when they were deleted."""

    def __init__(self, connection: Connection, bot: str) -> None:
        self._hashes = set[int]()
        for part in _COMPARED:
            for body in _bodies(connection, part, bot):
                if body.get("internal"):
                    self._hashes.update(map(hash, sentences(body)))
        for part in _COMPARED if self._hashes else ():
            for body in _bodies(connection, part, bot):
                if not body.get("internal"):
                    self._hashes.difference_update(map(hash, sentences(body)))

    def is_most_of(self, part: Part[Any], body: Body) -> bool:
        own = sentences(body) if self._hashes and part in _COMPARED else set()
        return 0 < sum(map(len, own)) <= 2 * sum(len(one) for one in own if hash(one) in self._hashes)


def _bodies(connection: Connection, part: Part[Any], bot: str) -> Iterator[Body]:
    table, history = part.table, part.history
    assert history is not None
    deleted = select(table.c.id).filter_by(bot=bot, was_internal=True)
    past = select(history.c.body).filter_by(bot=bot).where(history.c.id.in_(deleted), history.c.body.is_not(None))
    for query in (part.live(bot).with_only_columns(table.c.body), past):
        for body in connection.scalars(query.execution_options(yield_per=BATCH)):
            if query is not past or body.get("internal"):
                yield body


class Rule:
    def __init__(self, connection: Connection, request: ImportFilesRequest) -> None:
        self._is_told_public, self._overwrite = stated_visibility(request) is False, request.overwrite
        # Read now, before the import changes any of it.
        self._text = InternalText(connection, request.bot) if stated_visibility(request) is None else None

    def apply(
        self, part: Part[Any], item: Staged, choice: bool | None, before: Change | None, is_merged: bool, is_own: bool
    ) -> Visibility:
        """`choice` is the file's. `is_merged`: edits by hand to `before` carry over. `is_own`: it is this file's."""
        if part is PAIRS or part is SYNONYMS:
            return Visibility()
        is_marked = item.mark or (item.mark is None and choice is None and part.internal_by_default)
        usual = bool(is_marked or choice)
        current = was_brought = bool(before and before.internal)
        if before and before.edited and is_merged and (before.body or before.base):
            was_brought = bool(before.base and before.base.get("internal"))
        was_marked = bool(before and is_own and was_brought and before.marked)

        if usual or self._is_told_public or (was_marked and item.mark is False):
            brought = usual
        else:
            brought = was_brought or bool(not current and self._text and self._text.is_most_of(part, item.body))
        keeps_edit = brought == was_brought and not (self._is_told_public and self._overwrite)
        return Visibility(usual, brought, current if keeps_edit else brought, brought and (is_marked or was_marked))


def with_visibility(body: Body, internal: bool) -> Body:
    return body | {"internal": True} if internal else body


def without_visibility(body: Body) -> Body:
    return {name: value for name, value in body.items() if name != "internal"}
