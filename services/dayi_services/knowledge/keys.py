"""Each bot's own keys."""

from sqlalchemy import Connection, delete, insert, select

from dayi.v1 import bot_pb2 as pb
from dayi_runtime import limits
from dayi_runtime.auth import digest_of, new_key
from dayi_runtime.errors import forbidden, invalid, no_such, too_large
from dayi_services.knowledge.database import Database
from dayi_services.knowledge.records import check_texts
from dayi_services.knowledge.schema import keys

_ID_CHARACTERS = 13
_SHOWN = ("id", "name", "role", "internal", "made_by")


def keys_of(connection: Connection, bot: str) -> dict[str, pb.Key]:
    """By digest."""
    return {
        row.digest: pb.Key(create_time=row.created, **{name: getattr(row, name) for name in _SHOWN})
        for row in connection.execute(select(keys).filter_by(bot=bot).order_by(keys.c.created))
    }


def list_keys(database: Database, request: pb.ListKeysRequest) -> pb.ListKeysResponse:
    with database.read(request.bot) as connection:
        return pb.ListKeysResponse(keys=keys_of(connection, request.bot).values())


def create(database: Database, request: pb.CreateKeyRequest) -> pb.CreateKeyResponse:
    given, secret = request.key, new_key()
    check_texts("name", filter(None, [given.name]), limits.LABEL_CHARACTERS)
    if given.role not in ("ask", "manage"):
        raise invalid("A key's role is 'ask' or 'manage'.")
    row = {"id": secret[:_ID_CHARACTERS], "name": given.name, "role": given.role, "digest": digest_of(secret)}
    with database.write(request.bot) as write:
        ids = {key.id for key in keys_of(write.connection, write.bot).values()}
        if len(ids) >= limits.KEYS:
            raise too_large(f"A bot can have at most {limits.KEYS} keys.")
        if given.made_by and given.made_by not in ids:  # A gateway may not have heard of its revocation yet.
            raise forbidden("The key has been revoked.")
        row["made_by"] = given.made_by
        internal = given.internal or given.role == "manage"
        write.connection.execute(insert(keys).values(bot=write.bot, internal=internal, created=write.time, **row))
        key = keys_of(write.connection, write.bot)[row["digest"]]
    return pb.CreateKeyResponse(key=key, secret=secret, revision=write.revision)


def revoke(database: Database, request: pb.DeleteKeyRequest) -> pb.DeleteKeyResponse:
    with database.write(request.bot) as write:
        removal = delete(keys).filter_by(bot=write.bot).returning(keys.c.id)
        if not (revoked := write.connection.scalars(removal.filter_by(id=request.id)).all()):
            raise no_such("key", request.id)
        while revoked:
            revoked = write.connection.scalars(removal.where(keys.c.made_by.in_(revoked))).all()
    return pb.DeleteKeyResponse(revision=write.revision)
