"""Settings and keys, imports that can be undone, the log, and hand-overs."""

from alembic import op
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
    String,
    text,
)

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("bots", Column("settings", JSON))
    op.add_column("bots", Column("webhook_secret", String, nullable=False, server_default=""))
    for table in ("entries", "documents", "threads", "pairs", "synonyms"):
        op.add_column(table, Column("imported", BigInteger))
    op.add_column("jobs", Column("stage", String, nullable=False, server_default=""))
    op.add_column("jobs", Column("done", Float, nullable=False, server_default="0"))
    op.add_column("jobs", Column("error", String, nullable=False, server_default=""))
    op.create_table(
        "keys",
        Column("bot", String, ForeignKey("bots.name"), primary_key=True),
        Column("id", String, primary_key=True),
        Column("digest", String, nullable=False),
        Column("name", String, nullable=False),
        Column("role", String, nullable=False),
        Column("internal", Boolean, nullable=False),
        Column("created", DateTime, nullable=False),
    )
    op.create_table(
        "imports",
        Column("bot", String, ForeignKey("bots.name"), primary_key=True),
        Column("revision", BigInteger, primary_key=True),
        Column("summary", JSON, nullable=False),
        Column("written", Integer, nullable=False),
        Column("created", DateTime, nullable=False),
    )
    op.create_table(
        "replaced",
        Column("revision", BigInteger, primary_key=True),
        Column("part", String, primary_key=True),
        Column("id", String, primary_key=True),
        Column("body", JSON),
        Column("source", String, nullable=False),
        Column("edited", Boolean, nullable=False),
        Column("imported", BigInteger),
    )
    op.create_table(
        "turns",
        Column("id", String, primary_key=True),
        Column("bot", String, nullable=False),
        Column("time", BigInteger, nullable=False),
        Column("session", String, nullable=False, index=True),
        Column("question", String, nullable=False),
        Column("kind", String, nullable=False),
        Column("confidence", Float, nullable=False),
        Column("entry_id", String, nullable=False),
        Column("reply", String, nullable=False),
        Column("waiting", Boolean, nullable=False),
        Column("helpful", Boolean),
        Column("picked_id", String),
        Index("ix_turns_in_time", "bot", "time"),
        Index("ix_turns_waiting", "bot", sqlite_where=text("waiting = 1"), postgresql_where=text("waiting")),
    )
    op.create_table(
        "handovers",
        Column("id", String, primary_key=True),
        Column("bot", String, ForeignKey("bots.name"), nullable=False),
        Column("body", LargeBinary, nullable=False),
        Column("created", DateTime, nullable=False),
        Column("due", DateTime, nullable=False, index=True),
        Column("error", String, nullable=False),
    )
