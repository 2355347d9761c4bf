"""Bots, entries and their history, imported files, and releases."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, DateTime, ForeignKey, String

revision = "0001"
down_revision = None


def _bot() -> Column[str]:
    return Column("bot", String, ForeignKey("bots.name"), primary_key=True)


def upgrade() -> None:
    clock = op.create_table("clock", Column("revision", BigInteger, nullable=False))
    bots = op.create_table(
        "bots", Column("name", String, primary_key=True), Column("revision", BigInteger, nullable=False)
    )
    op.bulk_insert(clock, [{"revision": 1}])
    op.bulk_insert(bots, [{"name": "default", "revision": 1}])
    op.create_table(
        "entries",
        _bot(),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, nullable=False, index=True),
        Column("body", JSON),
        Column("source", String, nullable=False),
        Column("edited", Boolean, nullable=False),
    )
    op.create_table(
        "entry_revisions",
        _bot(),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, primary_key=True),
        Column("body", JSON),
        Column("source", String, nullable=False),
        Column("created", DateTime, nullable=False),
    )
    op.create_table(
        "sources", _bot(), Column("name", String, primary_key=True), Column("digest", String, nullable=False)
    )
    op.create_table(
        "releases",
        _bot(),
        Column("revision", BigInteger, primary_key=True),
        Column("id", String, nullable=False),
        Column("content_digest", String, nullable=False),
        Column("model", String, nullable=False),
        Column("encoder", String, nullable=False),
        Column("created", DateTime, nullable=False),
    )
