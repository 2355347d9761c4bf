"""An owner at work on one bot, through the knowledge service's own functions. Nothing is trained."""

import csv
import io
import json
import shutil
from pathlib import Path

from dayi.v1 import editing_pb2
from dayi.v1 import knowledge_pb2 as pb
from dayi_cli.importing import Import
from dayi_runtime.settings import Settings
from dayi_services.knowledge import bots, documents, entries, undoing
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.importing import import_files


def sheet(*rows, header="id,question,answer"):
    csv.writer(text := io.StringIO()).writerows([header.split(","), *rows])
    return text.getvalue()


class Owner:
    def __init__(self, database: Database, folder: Path, bot="default"):
        self.database, self.folder, self.bot = database, folder, bot

    @classmethod
    def at(cls, tmp_path):
        if not (empty := tmp_path.parent / "empty-home").exists():  # Migrating takes longer than most tests do.
            Database(Settings(home=empty, database_url=None)).engine.dispose()
        home = shutil.copytree(empty, tmp_path / "home")
        return cls(Database(Settings(home=home, database_url=None)), tmp_path / "files")

    def write(self, files):
        for name, text in files.items():
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode() if isinstance(text, str) else text)

    def move(self, old, new):
        (self.folder / new).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / old).rename(self.folder / new)

    def load(self, *names, **options):
        """As `dayi import` does."""
        return import_files(self.database, *Import([self.folder / name for name in names], self.bot, **options).call())

    def upload(self, name, text, **options):
        source = Source.of_bytes(name, text.encode() if isinstance(text, str) else text)
        return import_files(self.database, pb.ImportFilesRequest(bot=self.bot, **options), [source])

    def imports(self):
        return undoing.list_imports(self.database, editing_pb2.ListImportsRequest(bot=self.bot)).imports

    def undo(self, place=0):
        return undoing.undo(self.database, editing_pb2.UndoImportRequest(bot=self.bot, id=self.imports()[place].id))

    def export(self, format="jsonl"):
        pieces = bots.export(self.database, pb.ExportBotRequest(bot=self.bot, format=format))
        return b"".join(piece.content for piece in pieces)

    def items(self):
        return {item["id"]: item for item in map(json.loads, self.export().splitlines())}

    def public(self):
        return {id for id, item in self.items().items() if not item.get("internal")}

    def edit(self, id, **changes):
        """Reads the entry or document, changes it and sends it all back, as the console does."""
        item = {"type": "entry" if "question" in changes else "document", "id": id} | self.items().get(id, {}) | changes
        if item.pop("type") == "entry":
            return entries.put_entry(self.database, pb.PutEntryRequest(bot=self.bot, entry=item)).entry
        return documents.put_document(self.database, pb.PutDocumentRequest(bot=self.bot, document=item)).document

    def delete(self, id):
        if self.items()[id]["type"] == "entry":
            entries.delete_entry(self.database, pb.DeleteEntryRequest(bot=self.bot, id=id))
        else:
            documents.delete_document(self.database, pb.DeleteDocumentRequest(bot=self.bot, id=id))

    def document_history(self, id, **paging):
        return documents.list_revisions(self.database, pb.ListDocumentRevisionsRequest(bot=self.bot, id=id, **paging))
