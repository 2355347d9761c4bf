"""Documents, and a release for each part of a bot's content."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, String

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "documents",
        Column("bot", String, ForeignKey("bots.name"), primary_key=True),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, nullable=False, index=True),
        Column("body", JSON),
        Column("source", String, nullable=False),
        Column("edited", Boolean, nullable=False),
    )
    op.add_column("releases", Column("part", String, nullable=False, server_default="entries"))
