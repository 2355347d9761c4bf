"""What is remembered of a bot's files and folders from one import to the next."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePath
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from dayi_services.knowledge import schema
from dayi_services.knowledge.database import Write, upsert
from dayi_services.knowledge.files.folders import is_dependency, is_hidden
from dayi_services.knowledge.files.formats import is_document
from dayi_services.knowledge.files.source import Source


class Memo(NamedTuple):
    """A row of `schema.sources`."""

    digest: str = ""
    stamp: str = ""
    counts: Mapping[str, int] | None = None
    internal: bool | None = None
    fingerprint: str | None = ""
    document_id: str = ""
    id_scope: str = ""


class KnownFiles:
    def __init__(self, connection: Connection, bot: str, sources: Sequence[Source]) -> None:
        rows = connection.execute(select(schema.sources.c.name, *schema.sources.c[Memo._fields]).filter_by(bot=bot))
        self.memos = {name: Memo(*rest) for name, *rest in rows}
        chosen = connection.execute(select(*schema.folders.c["name", "internal"]).filter_by(bot=bot))
        self.folders: dict[str, bool] = {row.name: row.internal for row in chosen}
        self._given = {source.name for source in sources}
        # An upload says nothing of this machine's files.
        self.sees_disk = any(source.on_disk for source in sources)
        absent = self.memos.keys() - self._given if self.sees_disk else ()
        self.vanished = {name for name in absent if is_path(name) and not Path(name).exists()}

    def with_ids(self, sources: Sequence[Source]) -> Iterator[Source]:
        """A document keeps its id, whether it is imported alone or with its folder, and takes no other file's."""
        pages = {name: memo for name, memo in self.memos.items() if is_document(name) and name not in self.vanished}
        taken = {memo.document_id or name for name, memo in pages.items()}
        file_names = {(PurePath(name).name, is_path(name)) for name in pages}
        wanted = {source.document_id for source in sources}
        for source in sources:
            id, path = source.document_id, PurePath(source.name)
            if memo := self.memos.get(source.name):
                yield replace(source, document_id=memo.document_id or id, id_scope=memo.id_scope)
                continue
            if id in taken and source.on_disk:
                longer = (path.relative_to(parent).as_posix() for parent in path.parents)
                id = next((one for one in longer if len(one) > len(id) and one not in taken | wanted), id)
                taken.add(id)
            has_namesake = (path.name, is_path(source.name)) in file_names
            yield replace(source, document_id=id, id_scope=source.name if has_namesake else "")

    def gone_from(self, folders: Sequence[str], present: Collection[str]) -> Iterator[str]:
        """Files that the folders no longer have. One that was only skipped has been imported on its own, and stays."""
        for name in sorted(self.memos.keys() - present):
            is_there = self.sees_disk and name not in self.vanished and name not in self._given
            within = [PurePath(name).relative_to(one) for one in folders if PurePath(name).is_relative_to(one)]
            if any(not is_hidden(path) and (is_dependency(path) or not is_there) for path in within):
                yield name

    def choose_for(self, folders: Sequence[str], internal: bool) -> None:
        inner = [name for name in self.folders if any(map(PurePath(name).is_relative_to, folders))]
        self.folders |= dict.fromkeys([*inner, *folders], internal)

    def follow(self, old: str, new: str) -> None:
        """When a file has moved with its internal folder, the folder is internal under its new name too."""
        if not (folder := self.internal_folder_of(old)) or Path(folder).exists():
            return
        within, path = PurePath(old).relative_to(folder).parts, PurePath(new)
        if len(path.parts) > len(within) and path.parts[-len(within) :] == within:
            renamed = path.parents[len(within) - 1]
            if not any(PurePath(name).is_relative_to(renamed) for name in self.memos):
                self.folders.setdefault(str(renamed), True)

    def internal_folder_of(self, name: str) -> str | None:
        nearest = next((folder for folder in map(str, PurePath(name).parents) if folder in self.folders), None)
        return nearest if nearest and self.folders[nearest] else None

    def store(self, write: Write, memos: Mapping[str, Memo], forgotten: Collection[str]) -> None:
        table, bot = schema.sources, {"bot": write.bot}
        if forgotten:
            removal = delete(table).where(table.c.bot == write.bot, table.c.name == bindparam("old"))
            write.connection.execute(removal, [{"old": name} for name in forgotten])
        upsert(write.connection, table, [bot | {"name": name} | memo._asdict() for name, memo in memos.items()])
        folders = [bot | {"name": name, "internal": internal} for name, internal in self.folders.items()]
        upsert(write.connection, schema.folders, folders)


def is_path(name: str) -> bool:
    """Whether the file was imported from a disk, and not uploaded."""
    return PurePath(name).is_absolute()
