"""Importing documents from the command line. None of this needs a model, so the knowledge service does it alone."""

import asyncio
import json

import pytest

from dayi.v1 import knowledge_pb2 as pb
from dayi_cli.importing import Import
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings
from dayi_services.knowledge.service import KnowledgeService
from product import dayi, dayi_json, quoted


@pytest.fixture
def knowledge(home):
    return KnowledgeService(Settings(home=home, database_url=None))


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def send(knowledge, *paths, bot="default", **options):
    return asyncio.run(Import(list(paths), bot, **options).send(knowledge))


def export(knowledge, format="jsonl", bot="default"):
    async def joined():
        pieces = [piece async for piece in knowledge.ExportBot(pb.ExportBotRequest(bot=bot, format=format))]
        return pb.ExportBotResponse(content=b"".join(piece.content for piece in pieces), notes=pieces[0].notes)

    return asyncio.run(joined())


def texts(knowledge, bot="default"):
    lines = map(json.loads, export(knowledge, bot=bot).content.splitlines())
    return {line["id"]: line["text"] for line in lines if line["type"] == "document"}


def test_a_folder_is_imported_and_answered_from(home, tmp_path):
    files = {
        "policy.md": "# Policy\n\n## Returns\n\nReturns close after 14 days.",
        "empty.txt": "",
        "tiny.TXT": "Opens at 9",
    }
    folder = write(tmp_path / "docs", files)
    counts = dayi_json(home, "import", folder)
    assert (counts["documents"], counts["entries"]) == (2, 0) and "empty.txt has no text" in counts["notes"][0]
    assert "14 days" in quoted(dayi_json(home, "ask", "When do returns close?"))
    assert "Source: Policy · Returns (policy.md" in dayi(home, "ask", "When do returns close?").stdout


def test_a_document_keeps_its_id_however_it_is_named(knowledge, tmp_path):
    folder = write(tmp_path / "docs", {"en/guide.md": "One."})
    send(knowledge, folder)
    write(folder, {"en/guide.md": "Two."})
    assert send(knowledge, folder / "en" / "guide.md").updated == 1
    assert texts(knowledge) == {"en/guide.md": "Two."}
    again = send(knowledge, folder)
    assert (again.documents, again.added, again.updated) == (1, 0, 0)


def test_files_of_one_name_do_not_replace_each_other(knowledge, tmp_path):
    folder = write(
        tmp_path, {"en/guide.md": "One.", "zh/guide.md": "一。", "fr/guide.md": "Un.", "de/guide.md": "Eins."}
    )
    send(knowledge, folder / "en", folder / "zh")
    send(knowledge, folder / "fr" / "guide.md")
    send(knowledge, folder / "de" / "guide.md")
    assert texts(knowledge) == {"en/guide.md": "One.", "zh/guide.md": "一。", "guide.md": "Un.", "de/guide.md": "Eins."}


def test_a_file_that_left_its_folder_is_retired_and_no_other(knowledge, tmp_path):
    write(tmp_path, {"docs/old.md": "Old.", "docs/kept.md": "Kept.", "docs/.own.md": "Own.", "docs2/far.md": "Far."})
    send(knowledge, tmp_path / "docs", tmp_path / "docs2", tmp_path / "docs" / ".own.md")
    (tmp_path / "docs" / "old.md").unlink()
    write(tmp_path, {"docs/new.md": "New."})
    result = send(knowledge, tmp_path / "docs")
    assert (result.added, result.retired) == (1, 1) and "old.md is no longer in its folder" in result.notes[0]
    assert texts(knowledge).keys() == {"new.md", "kept.md", ".own.md", "far.md"}


def test_a_document_deleted_by_hand_stays_deleted_until_its_file_changes(knowledge, tmp_path):
    folder = write(tmp_path / "docs", {"guide.md": "One."})
    send(knowledge, folder)
    asyncio.run(knowledge.DeleteDocument(pb.DeleteDocumentRequest(bot="default", id="guide.md")))
    send(knowledge, folder)
    assert texts(knowledge) == {}
    with pytest.raises(ServiceError, match="deleted by hand"):
        send(knowledge, write(folder, {"guide.md": "Two."}))


def test_one_bad_file_imports_nothing(knowledge, tmp_path):
    with pytest.raises(ServiceError, match=r"broken\.pdf"):
        send(knowledge, write(tmp_path / "docs", {"a.md": "Fine.", "broken.pdf": "not a PDF"}))
    assert texts(knowledge) == {}


def test_json_lines_holds_documents_and_imports_back_unchanged(knowledge, tmp_path):
    files = {
        "a.html": "<h1>T</h1><h2 id=x>S</h2><p>一\u2028<b>two</b></p>",
        "faq.csv": "question,answer\nWhy?,Because.",
    }
    send(knowledge, write(tmp_path / "docs", files))
    (backup := tmp_path / "backup.jsonl").write_bytes(export(knowledge).content)
    assert send(knowledge, backup, bot="copy").documents == 1
    assert export(knowledge, bot="copy").content == backup.read_bytes()
    assert "cannot hold the bot's documents" in export(knowledge, "csv").notes[0]

    backup.write_text(backup.read_text("utf-8").replace('"text":"T', '"text":"Edited T'), "utf-8")
    with pytest.raises(ServiceError, match=r"line 2: The passages do not match the text"):
        send(knowledge, backup, bot="copy")
