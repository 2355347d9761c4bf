"""The tables as they are now. Every change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    false,
    text,
    true,
)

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
    Column("settings", JSON),
    Column("webhook_secret", String, nullable=False, server_default=""),
)

# So that followers learn of them.
deleted_bots = Table(
    "deleted_bots",
    metadata,
    Column("name", String, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("time", BigInteger, nullable=False),  # in milliseconds, as a turn's
)


def _state() -> list[Column[Any]]:
    return [
        Column("body", JSON(none_as_null=True)),  # NULL once deleted, so that followers learn of it
        Column("source", String, nullable=False),  # the file that owns it, or empty
        Column("edited", Boolean, nullable=False),  # by hand, so that it is not as its file has it
        Column("imported", BigInteger),  # the revision of the import that left it as it is, if one did
        Column("base", JSON(none_as_null=True)),  # once edited, the body that its file last brought, if any
        # While it is internal: its file said so, and may unsay it.
        Column("marked", Boolean, nullable=False, server_default=true()),
        Column("was_internal", Boolean, nullable=False, server_default=false()),  # when it was deleted
    ]


def _content(name: str) -> Table:
    return Table(
        name,
        metadata,
        _bot(),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, nullable=False, index=True),
        *_state(),
    )


entries = _content("entries")
documents = _content("documents")
threads = _content("threads")
pairs = _content("pairs")
synonyms = _content("synonyms")
# An archive is too large to scan for what has changed, or for what a file owns.
Index("ix_threads_changes", threads.c.bot, threads.c.revision, threads.c.id)
Index("ix_threads_owned", threads.c.bot, threads.c.source, threads.c.id)
Index("ix_threads_edited", threads.c.bot, sqlite_where=text("edited = 1"), postgresql_where=text("edited"))
Index("ix_documents_owned", documents.c.bot, documents.c.source, documents.c.id)


def _history(name: str) -> Table:
    return Table(
        name,
        metadata,
        _bot(),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, primary_key=True),
        Column("body", JSON(none_as_null=True)),
        Column("source", String, nullable=False),  # the file that made this change, or empty
        Column("created", DateTime, nullable=False),  # UTC
    )


entry_revisions = _history("entry_revisions")
document_revisions = _history("document_revisions")

sources = Table(
    "sources",
    metadata,
    _bot(),
    Column("name", String, primary_key=True),
    Column("digest", String, nullable=False),  # of its content, when last imported
    Column("stamp", String, nullable=False, server_default=""),  # readers of this version need not read it again
    Column("counts", JSON),  # of what was read from it
    Column("internal", Boolean),  # NULL until --internal or --public is given for it
    Column("fingerprint", String),  # a digest of its bytes, or NULL if they are not known
    Column("document_id", String, nullable=False, server_default=""),
    Column("id_scope", String, nullable=False, server_default=""),
)

# Those that were imported with --internal or --public.
folders = Table(
    "folders", metadata, _bot(), Column("name", String, primary_key=True), Column("internal", Boolean, nullable=False)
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
    Column("stage", String, nullable=False, server_default=""),
    Column("done", Float, nullable=False, server_default="0"),
    Column("error", String, nullable=False, server_default=""),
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

keys = Table(
    "keys",
    metadata,
    _bot(),
    Column("id", String, primary_key=True),
    Column("digest", String, nullable=False),
    Column("name", String, nullable=False),
    Column("role", String, nullable=False),
    Column("internal", Boolean, nullable=False),
    Column("created", DateTime, nullable=False),
    Column("made_by", String, nullable=False, server_default=""),  # another key's id, or empty
)

imports = Table(
    "imports",
    metadata,
    _bot(),
    Column("revision", BigInteger, primary_key=True),
    Column("summary", JSON, nullable=False),
    Column("written", Integer, nullable=False),  # how many items it stored
    Column("created", DateTime, nullable=False),
)

# Items as they were before an import replaced them.
replaced = Table(
    "replaced",
    metadata,
    Column("revision", BigInteger, primary_key=True),  # the import's
    Column("part", String, primary_key=True),
    Column("id", String, primary_key=True),
    *_state(),
)

turns = Table(
    "turns",
    metadata,
    Column("id", String, primary_key=True),
    Column("bot", String, nullable=False),
    Column("time", BigInteger, nullable=False),  # in milliseconds, which both databases can divide into days
    Column("session", String, nullable=False, index=True),
    Column("question", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("confidence", Float, nullable=False),
    Column("entry_id", String, nullable=False),
    Column("reply", String, nullable=False),
    Column("waiting", Boolean, nullable=False),  # for review
    Column("helpful", Boolean),
    Column("picked_id", String),  # what the customer chose next
    Index("ix_turns_in_time", "bot", "time"),
    Index("ix_turns_waiting", "bot", sqlite_where=text("waiting = 1"), postgresql_where=text("waiting")),
)

handovers = Table(
    "handovers",
    metadata,
    Column("id", String, primary_key=True),
    Column("bot", String, ForeignKey("bots.name"), nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("created", DateTime, nullable=False),
    Column("due", DateTime, nullable=False, index=True),
    Column("error", String, nullable=False),
)
