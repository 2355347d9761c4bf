"""What merging, renames and staying internal need to remember; documents' history; deleted bots; keys' makers."""

from collections import defaultdict
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    ForeignKey,
    MetaData,
    String,
    Table,
    false,
    insert,
    select,
    text,
    true,
    update,
)

revision = "0007"
down_revision = "0006"


def _bot() -> Column[str]:
    return Column("bot", String, ForeignKey("bots.name"), primary_key=True)


def upgrade() -> None:
    for table in ("entries", "documents", "threads", "pairs", "synonyms", "replaced"):
        op.add_column(table, Column("base", JSON))
        op.add_column(table, Column("marked", Boolean, nullable=False, server_default=true()))
        op.add_column(table, Column("was_internal", Boolean, nullable=False, server_default=false()))
    op.add_column("sources", Column("fingerprint", String))
    for table, name in (("sources", "document_id"), ("sources", "id_scope"), ("keys", "made_by")):
        op.add_column(table, Column(name, String, nullable=False, server_default=""))
    op.create_index(
        "ix_threads_edited", "threads", ["bot"], sqlite_where=text("edited = 1"), postgresql_where=text("edited")
    )
    op.create_index("ix_documents_owned", "documents", ["bot", "source", "id"])
    op.create_table(
        "document_revisions",
        _bot(),
        Column("id", String, primary_key=True),
        Column("revision", BigInteger, primary_key=True),
        Column("body", JSON),
        Column("source", String, nullable=False),
        Column("created", DateTime, nullable=False),
    )
    op.create_table(
        "folders", _bot(), Column("name", String, primary_key=True), Column("internal", Boolean, nullable=False)
    )
    op.create_table(
        "deleted_bots",
        Column("name", String, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("time", BigInteger, nullable=False),
    )
    metadata = MetaData()
    metadata.reflect(op.get_bind())
    tables = metadata.tables
    _fill_entries(tables["entries"], tables["entry_revisions"])
    _fill_documents(tables["documents"], tables["document_revisions"], tables["sources"])
    _fill_sources(tables["sources"], tables["folders"])
    for name in ("documents", "threads"):
        _note_published_by_hand(tables[name], tables["sources"])


def _fill_entries(entries: Table, history: Table) -> None:
    """An entry's history shows what its file last brought, and whether it was internal when it was deleted."""
    execute = op.get_bind().execute
    edited_or_deleted = entries.c.edited | entries.c.body.is_(None)
    for row in execute(select(entries).where(edited_or_deleted)).all():
        key = {"bot": row.bot, "id": row.id}
        states = execute(select(history).filter_by(**key).order_by(history.c.revision.desc())).all()
        values: dict[str, Any] = {}
        if row.edited and row.source and (base := next((state.body for state in states if state.source), None)):
            values["base"] = base
        if not row.body and next((state.body.get("internal") for state in states if state.body), False):
            values["was_internal"] = True
        if values:
            execute(update(entries).filter_by(**key).values(values))


def _fill_documents(documents: Table, history: Table, sources: Table) -> None:
    """Each document's history starts with its present state."""
    execute, now = op.get_bind().execute, datetime.now(UTC).replace(tzinfo=None)
    for key in execute(select(documents.c.bot, documents.c.id).order_by(documents.c.revision)).all():
        row = execute(select(documents).filter_by(**key._asdict())).one()
        execute(update(sources).filter_by(bot=row.bot, name=row.source).values(document_id=row.id))
        if row.body:
            body = {name: value for name, value in row.body.items() if name != "passages"}
            source = "" if row.edited else row.source
            execute(
                insert(history).values(**key._asdict(), revision=row.revision, body=body, source=source, created=now)
            )


def _note_published_by_hand(items: Table, sources: Table) -> None:
    """What their files brought is lost, but it was internal if the file was, and that keeps the edit."""
    execute = op.get_bind().execute
    of_file = (sources.c.bot == items.c.bot) & (sources.c.name == items.c.source)
    for row in execute(select(items, sources.c.internal).join(sources, of_file).where(items.c.edited)).all():
        was_internal = items.name == "threads" if row.internal is None else row.internal
        if was_internal and row.body and not row.body.get("internal"):
            execute(update(items).filter_by(bot=row.bot, id=row.id).values(base={"internal": True}))


def _fill_sources(sources: Table, folders: Table) -> None:
    """Folders were not remembered, so one whose files were all imported as internal is taken to have been."""
    execute = op.get_bind().execute
    candidates, choices = set[tuple[str, PurePath]](), defaultdict[tuple[str, PurePath], set[bool | None]](set)
    for row in execute(select(sources)).all():
        if row.stamp:  # It was the readers' version, the choice, the columns and the digest of the bytes.
            fingerprint = row.stamp.split(" ", 2)[-1].lstrip()
            execute(update(sources).filter_by(bot=row.bot, name=row.name).values(fingerprint=fingerprint))
        if (path := PurePath(row.name)).is_absolute():
            for parent in path.parents:
                choices[row.bot, parent].add(row.internal)
            # A document's id is its path within the folder that was imported.
            depth = row.document_id.count("/") if path.as_posix().endswith(f"/{row.document_id}") else 0
            candidates.add((row.bot, path.parents[depth]))
    for bot, folder in candidates:
        if choices[bot, folder] == {True}:
            execute(insert(folders).values(bot=bot, name=str(folder), internal=True))
