"""Bots as wholes: listing them, and writing one to a file."""

from sqlalchemy import func, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.files.formats import write_file
from dayi_services.knowledge.paging import page
from dayi_services.knowledge.parts import ENTRIES, PARTS
from dayi_services.knowledge.schema import bots


def list_bots(database: Database, request: pb.ListBotsRequest) -> pb.ListBotsResponse:
    sizes = [part.live(bots.c.name).with_only_columns(func.count()).label(part.name) for part in PARTS]
    with database.read() as connection:
        rows, token = page(connection, select(bots.c.name, *sizes), bots.c.name, request)
    return pb.ListBotsResponse(bots=[pb.Bot(**row._asdict()) for row in rows], next_page_token=token)


def export(database: Database, request: pb.ExportBotRequest) -> pb.ExportBotResponse:
    response, records = pb.ExportBotResponse(), []
    with database.read(request.bot) as connection:
        for part in PARTS:
            if part is ENTRIES or request.format == "jsonl":
                records += (found := part.records(connection, request.bot))
                setattr(response, part.name, len(found))
            elif connection.scalar(select(part.live(request.bot).exists())):
                response.notes.append(f"A table cannot hold the bot's {part.name}. Export to .jsonl to keep them.")
    response.content = write_file(request.format, records)
    return response
