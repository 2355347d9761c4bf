"""What followers are sent."""

from sqlalchemy import func, select

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.apis import SPECIALIST
from dayi_services.knowledge.bot_settings import rules_of
from dayi_services.knowledge.database import Database, current_revision
from dayi_services.knowledge.parts import ENTRIES, PARTS, THREADS, part_named
from dayi_services.knowledge.releases import answering
from dayi_services.knowledge.schema import bots, deleted_bots


def changes_since(database: Database, revision: int, request: pb.WatchChangesRequest) -> pb.WatchChangesResponse:
    part, only = part_named(request.part), request.bot
    changed_bots = select(bots.c.name).where(bots.c.revision > revision)
    deleted = select(deleted_bots.c.name).where(deleted_bots.c.revision > revision)
    with database.read() as connection:
        response = pb.WatchChangesResponse(revision=current_revision(connection))
        if revision:
            response.deleted_bots.extend(connection.scalars(deleted.filter_by(name=only) if only else deleted))
        for bot in connection.scalars(changed_bots.filter_by(name=only) if only else changed_bots).all():
            change = response.bots.add(bot=bot, release=answering(connection, bot, part.name))
            changed = select(part.table).filter_by(bot=bot).where(part.table.c.revision > revision)
            change.changes = connection.execute(changed.with_only_columns(func.count(part.table.c.id))).scalar_one()
            for row in () if part is THREADS or request.count_only else connection.execute(changed):
                if row.body is None or row.body.get("draft"):
                    change.deleted_ids.append(row.id)
                else:
                    getattr(change, part.name).append(part.to_proto(row.id, row.body, row.revision))
            if part is ENTRIES:
                change.MergeFrom(
                    pb.BotChange(rules=rules_of(connection, bot), specialist=answering(connection, bot, SPECIALIST))
                )
            for other in PARTS:
                if other is not part and connection.scalar(select(other.live(bot).exists())):
                    newest = select(func.max(other.table.c.revision)).where(other.table.c.bot == bot)
                    change.other_parts[other.name] = connection.execute(newest).scalar_one()
    return response
