"""Each file owns what it brought. This works out what importing files again changes, and what stands in the way."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

import msgspec
from more_itertools import chunked
from sqlalchemy import Connection

from dayi.v1.knowledge_pb2 import ImportFilesRequest
from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.files.formats import is_document
from dayi_services.knowledge.import_report import Report
from dayi_services.knowledge.likeness import is_telling, plain
from dayi_services.knowledge.merging import Merged, differences, merge
from dayi_services.knowledge.parts import BATCH, DOCUMENTS, ENTRIES, Change, Part
from dayi_services.knowledge.records import Body
from dayi_services.knowledge.staging import Staged, Staging
from dayi_services.knowledge.visibility import Rule, with_visibility, without_visibility


class PlannedFile(NamedTuple):
    choice: bool | None = None  # whether what it brings is internal, if the owner has said
    is_changed: bool = True  # If not, only Dayi reads it differently, and edits by hand win any conflict.


class Step(NamedTuple):
    change: Change
    before: Change | None
    former_id: str = ""


class Planner:
    def __init__(
        self,
        connection: Connection,
        request: ImportFilesRequest,
        files: Mapping[str, PlannedFile],
        moved_from: Mapping[str, str],
        vanished: Set[str],
        staging: Staging,
        report: Report,
    ) -> None:
        """`files` includes those that are gone, which bring nothing. Any file may take the ids of a `vanished` one."""
        self._connection, self._request, self._staging, self._report = connection, request, staging, report
        self._files, self._moved_from, self._vanished = files, moved_from, vanished
        self._moved_to = {old: new for new, old in moved_from.items()}
        self._rule = Rule(connection, request)
        # With no change to settle, --overwrite can only mean that the files should undo the edits.
        self._resets = request.overwrite and not moved_from and not any(file.is_changed for file in files.values())
        # By file: how many of its items are internal but for edits by hand, and how many against what the file says.
        self.internal, self.kept_internal = Counter[str](), Counter[str]()

    def steps(self, part: Part[Any]) -> Iterator[Step]:
        """They may be stored as they come."""
        leaving: dict[str, Change] = {}
        for old in self._dropped(part):
            if part in (ENTRIES, DOCUMENTS) and (old.edited or old.internal or old.source in self._moved_to):
                leaving[old.id] = old  # It has something to pass on, if it turns out only to have a new id.
            else:
                yield self._retire(part, old)
        successions = _by_likeness(leaving.values(), self._owner)
        for items in chunked(self._staging.items(part.name), BATCH):
            rows = part.find_all(self._connection, self._request.bot, [item.id for item in items])
            for item in items:
                row, former = rows.get(item.id), None
                if leaving and not (row and (row.body or row.brought)):
                    ids = (successions.get(key, "") for key in _likeness_keys(item.source, item.body))
                    former = next((leaving.pop(id) for id in ids if id in leaving), None)
                if former:
                    yield self._retire(part, former, is_succeeded=True)
                change = self._bring(part, item, former or row, row)
                if change and not (row and self._is_same(row, change)):
                    yield Step(change, row, former.id if former else "")
        for old in leaving.values():
            yield self._retire(part, old)

    def _owner(self, row: Change) -> str:
        return self._moved_to.get(row.source, row.source)

    def _is_same(self, row: Change, change: Change) -> bool:
        return row._replace(source=self._owner(row), imported=None, marked=row.marked and row.internal) == change

    def _dropped(self, part: Part[Any]) -> Iterator[Change]:
        """What the files brought before, and no longer have."""
        key, bot = part.table.c.id, self._request.bot
        for name in self._files:
            owned = part.states(bot).filter_by(source=self._moved_from.get(name, name)).with_only_columns(key)
            last = ""
            while ids := self._connection.scalars(owned.where(key > last).order_by(key).limit(BATCH)).all():
                if dropped := [id for id in ids if not self._staging.has(part.name, id)]:
                    rows = part.find_all(self._connection, bot, dropped)
                    # One that is there though its file did not bring it, the owner has chosen to keep.
                    yield from (row for row in rows.values() if row.brought or (row.body and self._resets))
                last = ids[-1]

    def _retire(self, part: Part[Any], row: Change, is_succeeded: bool = False) -> Step:
        change = Change(row.id, None, row.source, was_internal=row.internal)
        if row.body and row.base and not (is_succeeded or self._resets):
            # Phrasings only lead to the answer, which the file has withdrawn.
            fields = [name for name in differences(row.base, row.body) if name != "phrasings"]
            reason = "was edited by hand, and its file no longer has it"
            if fields and not self._file_wins(part, row.id, row.body, self._owner(row), row.source, reason, fields):
                change = row._replace(base=None, imported=None)
        self._report.tally(part, row, change)
        return Step(change, row)

    def _bring(self, part: Part[Any], item: Staged, before: Change | None, stored: Change | None) -> Change | None:
        """`before` is the item as it was, and `stored` what has its id now. None leaves that as it is."""
        owner = self._owner(before) if before else ""
        is_merged = bool(before) and (not owner or owner in self._files or owner in self._vanished)
        choice = self._files[item.source].choice
        seen = self._rule.apply(part, item, choice, before, is_merged, is_own=owner == item.source)
        self.internal[item.source] += seen.brought

        body: Body | None = item.body
        if before and before.body and not is_merged:
            if not self._file_wins(part, item.id, item.body, item.source, item.place, f"came from {before.source}"):
                return None
        elif before and before.body and before.edited:
            body, conflicts = self._merged(part, item, before)
            if conflicts and not before.source and not self._request.overwrite:
                return None  # It may be another item altogether, so nothing of the file's is mixed into it.
        elif before and before.edited and is_merged and before.source and self._stays_deleted(part, item, before):
            body = None

        brought = with_visibility(item.body, seen.brought)
        body = body and with_visibility(body, seen.internal)
        change = Change(item.id, body, item.source, marked=seen.marked, was_internal=not body and seen.internal)
        if body != brought:
            change = change._replace(edited=True, base=brought)
        self._report.tally(part, stored, change, was_internal=bool(before and before.internal))
        self._report.result.internal += seen.internal and bool(body)
        if body and seen.internal and seen.brought and not seen.usual:
            self.kept_internal[item.source] += 1
            self._report.add("kept_internal", part, item.id, body)
        return change

    def _merged(self, part: Part[Any], item: Staged, before: Change) -> Merged:
        assert before.body
        base = {} if self._resets else before.base or {}
        merged = merge(base, before.body, item.body, self._request.overwrite)
        if part is not DOCUMENTS and not _is_sound(part, item.id, merged.body):  # Then it is all one conflict.
            side = item.body if self._request.overwrite else before.body
            merged = Merged(without_visibility(side), differences(before.body, item.body))
        if merged.conflicts:
            names = ", ".join(merged.conflicts)
            reason = f"was {'edited' if before.source else 'made'} by hand, and the file has another {names}"
            self._file_wins(part, item.id, item.body, item.source, item.place, reason, merged.conflicts)
        return merged

    def _stays_deleted(self, part: Part[Any], item: Staged, before: Change) -> bool:
        if self._resets or self._request.restore_deleted:
            return False
        if fields := differences(before.base or {}, item.body):
            reason = "was deleted by hand, and the file has changed it"
            if self._file_wins(part, item.id, item.body, item.source, item.place, reason, fields):
                return False
        self._report.add("still_deleted", part, item.id, item.body)
        return True

    def _file_wins(
        self, part: Part[Any], id: str, body: Body, file: str, place: str, reason: str, fields: Sequence[str] = ()
    ) -> bool:
        """Settles a conflict, or reports that it cannot."""
        if not self._request.overwrite and self._files[file].is_changed:
            self._report.conflict(part, id, body, place, reason, fields, is_settled=self._request.keep_existing)
        return self._request.overwrite


def _is_sound(part: Part[Any], id: str, body: Body) -> bool:
    """Two changes may be sound only apart: a draft loses its answer in the file, and is published by hand."""
    try:
        msgspec.convert(body | {"id": id}, part.record).check()
    except ServiceError:
        return False
    return True


def _by_likeness(rows: Iterable[Change], owner: Callable[[Change], str]) -> dict[tuple[str, ...], str]:
    """Ids, by each key that only one of the rows has."""
    keyed = [(key, row.id) for row in rows for key in _likeness_keys(owner(row), row.brought or row.body or {})]
    uses = Counter(key for key, _ in keyed)
    return {key: id for key, id in keyed if uses[key] == 1}


def _likeness_keys(file: str, body: Body) -> Iterator[tuple[str, ...]]:
    """What an item keeps when its id changes, as an id does that is made from a file's name or from a question."""
    if "question" in body:
        yield file, "question", plain(body["question"])
        if is_telling(body["answer"]):
            yield file, "answer", body["answer"]
    elif is_document(file):
        yield (file,)
