"""Bots as wholes: listing them, and writing one to a file."""

from collections.abc import Iterator

from more_itertools import chunked
from sqlalchemy import func, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.files.formats import write_file
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import ENTRIES, PARTS
from dayi_services.knowledge.schema import bots

_ITEMS_A_PIECE = 100


def list_bots(database: Database, request: pb.ListBotsRequest) -> pb.ListBotsResponse:
    sizes = [part.live(bots.c.name).with_only_columns(func.count()).label(part.name) for part in PARTS]
    with database.read() as connection:
        rows, token = page(connection, select(bots.c.name, *sizes), bots.c.name, request)
    return pb.ListBotsResponse(bots=[pb.Bot(**row._asdict()) for row in rows], next_page_token=token)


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
