"""Recognises a file under a new name by its content, as Git does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, update

from dayi_services.knowledge.database import Write
from dayi_services.knowledge.known_files import KnownFiles, is_path
from dayi_services.knowledge.likeness import plain, sentences
from dayi_services.knowledge.parts import PARTS, Change
from dayi_services.knowledge.reading import FileRead
from dayi_services.knowledge.records import Body
from dayi_services.knowledge.staging import Staging

_SAMPLE = 2_000  # items of a file's part, by id
_ALIKE = 0.5


class Origins(NamedTuple):
    """By the new files' names."""

    moved_from: dict[str, str]
    copied_from: dict[str, str]  # a file that was imported as internal, and may still be there


def find_origins(
    connection: Connection, bot: str, known: KnownFiles, files: Mapping[str, FileRead], staging: Staging
) -> Origins:
    origins = Origins({}, {})
    if not (new := [name for name in files if name not in known.memos]):
        return origins
    # Whether an uploaded file is still there cannot be seen, so only the very same bytes count as moved.
    unseen = [name for name in known.memos if name in known.vanished or not (is_path(name) or name in files)]
    by_bytes = {known.memos[name].fingerprint: name for name in sorted(unseen)}
    for name in new:
        if old := by_bytes.pop(files[name].fingerprint, None):
            origins.moved_from[name] = old

    vanished = known.vanished - set(origins.moved_from.values())
    internal = {name for name, memo in known.memos.items() if memo.internal}
    if not (unmatched := set(new) - origins.moved_from.keys()) or not (vanished or internal):
        return origins
    old_texts = {name: _texts(_brought(connection, bot, name, known)) for name in vanished | internal}
    holders = defaultdict[int, list[str]](list)
    for name, texts in old_texts.items():
        for text in texts:
            holders[text].append(name)
    new_texts, marking = _staged(staging, unmatched)
    shares = [
        (count / len(texts), name, old, count / len(old_texts[old]))
        for name, texts in new_texts.items()
        for old, count in Counter(old for text in texts for old in holders.get(text, ())).items()
        if count >= _ALIKE * len(texts)
    ]
    for _, name, old, share_of_old in sorted(shares, reverse=True):
        if old in vanished and share_of_old >= _ALIKE and name not in origins.moved_from:
            origins.moved_from[name] = old
            vanished.remove(old)
        elif old in internal and name not in marking:  # An export says for itself which of its items are internal.
            origins.copied_from.setdefault(name, old)
    return origins


def rename(write: Write, moved_from: Mapping[str, str]) -> None:
    """No revision is needed, since followers do not know which file an item is from."""
    names = [{"old": old, "new": new} for new, old in moved_from.items()]
    for table in (part.table for part in PARTS if names):
        owned = update(table).where(table.c.bot == write.bot, table.c.source == bindparam("old"))
        write.connection.execute(owned.values(source=bindparam("new")), names)


def _brought(connection: Connection, bot: str, name: str, known: KnownFiles) -> Iterable[Body]:
    for part in PARTS:
        if part.name in (known.memos[name].counts or (part.name,)):
            owned = part.states(bot).filter_by(source=name).order_by(part.table.c.id).limit(_SAMPLE)
            yield from filter(None, (Change._make(row).brought or row.body for row in connection.execute(owned)))


def _staged(staging: Staging, names: set[str]) -> tuple[dict[str, set[int]], set[str]]:
    """The texts of each file, and the files that mark any item as internal."""
    texts, marking = defaultdict[str, set[int]](set), set[str]()
    for part in PARTS:
        taken = Counter[str]()
        for item in staging.items(part.name):
            if item.mark:
                marking.add(item.source)
            if item.source in names and taken[item.source] < _SAMPLE:
                taken[item.source] += 1
                texts[item.source] |= _texts([item.body])
    return texts, marking


def _texts(bodies: Iterable[Body]) -> set[int]:
    return {hash(text) for body in bodies for text in (*sentences(body), plain(body.get("question", ""))) if text}
