"""Bots as wholes: listing them, writing one to a file, and deleting one."""

import shutil
from collections.abc import Iterator

from more_itertools import chunked
from sqlalchemy import delete, func, insert, select

from dayi.v1 import knowledge_pb2 as pb
from dayi.v1.bot_pb2 import DeleteBotRequest, DeleteBotResponse
from dayi_runtime.clock import milliseconds
from dayi_runtime.settings import Settings
from dayi_services import training_folders
from dayi_services.knowledge.database import Database, upsert
from dayi_services.knowledge.files.formats import write_file
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import ENTRIES, PARTS
from dayi_services.knowledge.schema import bots, deleted_bots, imports, metadata, releases, replaced

_ITEMS_A_PIECE = 100
_ALWAYS_THERE = "default"


def list_bots(database: Database, request: pb.ListBotsRequest) -> pb.ListBotsResponse:
    sizes = [part.live(bots.c.name).with_only_columns(func.count()).label(part.name) for part in PARTS]
    with database.read() as connection:
        rows, token = page(connection, select(bots.c.name, *sizes), bots.c.name, request)
    return pb.ListBotsResponse(bots=[pb.Bot(**row._asdict()) for row in rows], next_page_token=token)


def remove(database: Database, settings: Settings, request: DeleteBotRequest) -> DeleteBotResponse:
    with database.write(request.bot) as write:
        bot, connection = write.bot, write.connection
        release_ids = connection.scalars(select(releases.c.id).filter_by(bot=bot)).all()
        its_imports = select(imports.c.revision).filter_by(bot=bot)
        connection.execute(delete(replaced).where(replaced.c.revision.in_(its_imports)))
        for table in metadata.tables.values():
            if "bot" in table.c:
                connection.execute(delete(table).filter_by(bot=bot))
        connection.execute(delete(bots).filter_by(name=bot))
        upsert(connection, deleted_bots, [{"name": bot, "revision": write.revision, "time": milliseconds()}])
        if bot == _ALWAYS_THERE:
            connection.execute(insert(bots).values(name=bot, revision=write.revision))
    for id in release_ids:
        shutil.rmtree(settings.releases / id, ignore_errors=True)
    training_folders.remove(settings, bot)
    return DeleteBotResponse(revision=write.revision)


def export(database: Database, request: pb.ExportBotRequest) -> Iterator[pb.ExportBotResponse]:
    """Yields at least one piece."""
    with database.read(request.bot) as connection:
        if request.format != "jsonl":
            entries = list(ENTRIES.records(connection, request.bot))
            notes = [
                f"A table cannot hold the bot's {part.name}. Export to .jsonl to keep them."
                for part in PARTS
                if part is not ENTRIES and connection.scalar(select(part.live(request.bot).exists()))
            ]
            content = write_file(request.format, entries, notes)
            yield pb.ExportBotResponse(content=content, counts={ENTRIES.name: len(entries)}, notes=notes)
            return
        yield pb.ExportBotResponse()
        for part in PARTS:
            for records in chunked(part.records(connection, request.bot), _ITEMS_A_PIECE):
                yield pb.ExportBotResponse(content=write_file("jsonl", records), counts={part.name: len(records)})
