"""Groups of synonyms."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, String

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "synonyms",
        Column("bot", String, ForeignKey("bots.name"), primary_key=True),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, nullable=False, index=True),
        Column("body", JSON),
        Column("source", String, nullable=False),
        Column("edited", Boolean, nullable=False),
    )
