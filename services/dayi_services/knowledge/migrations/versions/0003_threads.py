"""Threads and labelled pairs, and what an import remembers of a file."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, String

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("threads", "pairs"):
        op.create_table(
            name,
            Column("bot", String, ForeignKey("bots.name"), primary_key=True),
            Column("id", String, primary_key=True),
            Column("revision", BigInteger, nullable=False, index=True),
            Column("body", JSON),
            Column("source", String, nullable=False),
            Column("edited", Boolean, nullable=False),
        )
    op.create_index("ix_threads_changes", "threads", ["bot", "revision", "id"])
    op.create_index("ix_threads_owned", "threads", ["bot", "source", "id"])
    op.add_column("sources", Column("stamp", String, nullable=False, server_default=""))
    op.add_column("sources", Column("counts", JSON))
    op.add_column("sources", Column("internal", Boolean))
    op.add_column("releases", Column("content_revision", BigInteger, nullable=False, server_default="0"))
