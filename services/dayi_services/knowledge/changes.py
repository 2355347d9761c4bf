"""What followers are sent."""

from sqlalchemy import select

from dayi.v1 import knowledge_pb2 as pb
from dayi_services.knowledge.database import Database, current_revision
from dayi_services.knowledge.records import to_proto
from dayi_services.knowledge.releases import newest_first
from dayi_services.knowledge.schema import bots, entries


def changes_since(database: Database, revision: int, only: str) -> pb.WatchChangesResponse:
    changed_bots = select(bots.c.name).where(bots.c.revision > revision)
    with database.read() as connection:
        response = pb.WatchChangesResponse(revision=current_revision(connection))
        for bot in connection.scalars(changed_bots.filter_by(name=only) if only else changed_bots).all():
            change = response.bots.add(bot=bot, release=next(iter(newest_first(connection, bot)), None))
            for row in connection.execute(select(entries).where(entries.c.bot == bot, entries.c.revision > revision)):
                if row.body is None:
                    change.deleted_ids.append(row.id)
                else:
                    change.entries.append(to_proto(row.id, row.body, row.revision))
    return response
