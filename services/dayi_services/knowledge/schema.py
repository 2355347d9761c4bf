"""The tables as they are now. Every change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, DateTime, ForeignKey, Index, MetaData, String, Table

metadata = MetaData()


def _bot() -> Column[str]:
    return Column("bot", String, ForeignKey("bots.name"), primary_key=True)


# One row. Each write advances it first, which also makes writers take turns.
clock = Table("clock", metadata, Column("revision", BigInteger, nullable=False))

bots = Table(
    "bots",
    metadata,
    Column("name", String, primary_key=True),
    Column("revision", BigInteger, nullable=False),  # of its last change
)


def _content(name: str) -> Table:
    return Table(
        name,
        metadata,
        _bot(),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, nullable=False, index=True),
        Column("body", JSON(none_as_null=True)),  # NULL once deleted, so that followers learn of it
        Column("source", String, nullable=False),  # the file that owns it, or empty
        Column("edited", Boolean, nullable=False),  # by hand, since that file was imported
    )


entries = _content("entries")
documents = _content("documents")
threads = _content("threads")
pairs = _content("pairs")
synonyms = _content("synonyms")
# An archive is too large to scan for what has changed, or for what a file owns.
Index("ix_threads_changes", threads.c.bot, threads.c.revision, threads.c.id)
Index("ix_threads_owned", threads.c.bot, threads.c.source, threads.c.id)

entry_revisions = Table(
    "entry_revisions",
    metadata,
    _bot(),
    Column("id", String, primary_key=True),
    Column("revision", BigInteger, primary_key=True),
    Column("body", JSON(none_as_null=True)),
    Column("source", String, nullable=False),  # the file that made this change, or empty
    Column("created", DateTime, nullable=False),  # UTC
)

sources = Table(
    "sources",
    metadata,
    _bot(),
    Column("name", String, primary_key=True),
    Column("digest", String, nullable=False),  # of its content, when last imported
    Column("stamp", String, nullable=False, server_default=""),  # a digest of its bytes
    Column("counts", JSON),  # of what was read from it
    Column("internal", Boolean),  # NULL until --internal or --public is given for it
)

releases = Table(
    "releases",
    metadata,
    _bot(),
    Column("revision", BigInteger, primary_key=True),
    Column("id", String, nullable=False),
    Column("content_digest", String, nullable=False),
    Column("model", String, nullable=False),
    Column("encoder", String, nullable=False),
    Column("created", DateTime, nullable=False),  # UTC
    Column("part", String, nullable=False, server_default="entries"),
    Column("content_revision", BigInteger, nullable=False, server_default="0"),
)

# The parts whose releases lag behind their content.
jobs = Table(
    "jobs",
    metadata,
    _bot(),
    Column("part", String, primary_key=True),
    Column("revision", BigInteger, nullable=False),  # of its last change
    Column("due", DateTime, nullable=False),  # when it can be claimed, which is also when a lease runs out
    Column("lease", String, nullable=False),  # or empty
)

conversations = Table(
    "conversations",
    metadata,
    _bot(),
    Column("session", String, primary_key=True),  # a digest, since a client may use its customer's address
    Column("language", String, nullable=False),
    Column("suggestions", JSON, nullable=False),
    Column("updated", DateTime, nullable=False, index=True),
)
