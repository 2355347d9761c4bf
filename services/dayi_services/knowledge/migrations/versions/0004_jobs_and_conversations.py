"""The trainers' queue, and conversations that any gateway can carry on."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, DateTime, ForeignKey, String

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "jobs",
        Column("bot", String, ForeignKey("bots.name"), primary_key=True),
        Column("part", String, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("due", DateTime, nullable=False),
        Column("lease", String, nullable=False),
    )
    for part in ("entries", "documents", "threads"):  # Their releases may lag behind edits.
        columns = f"name, '{part}', revision, '2000-01-01 00:00:00.000000', ''"
        op.execute(f"INSERT INTO jobs SELECT {columns} FROM bots WHERE revision > 1")
    op.create_table(
        "conversations",
        Column("bot", String, ForeignKey("bots.name"), primary_key=True),
        Column("session", String, primary_key=True),
        Column("language", String, nullable=False),
        Column("suggestions", JSON, nullable=False),
        Column("updated", DateTime, nullable=False, index=True),
    )
