"""Importing other products' files from a folder. None of this needs a model."""

import asyncio
import json

import pytest

from dayi_cli.exporting import export
from dayi_cli.importing import Import
from dayi_runtime.errors import ServiceError
from dayi_runtime.settings import Settings
from dayi_services.knowledge.service import KnowledgeService
from services.knowledge import export_fixtures as exported
from services.knowledge.export_fixtures import as_bytes, noted, zipped


@pytest.fixture
def send(home):
    knowledge = KnowledgeService(Settings(home=home, database_url=None))
    return lambda *paths: asyncio.run(Import(list(paths), "default").send(knowledge))


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def test_unrelated_files_in_a_folder_are_skipped_but_a_failed_save_is_not(send, tmp_path):
    unrelated = {
        "package.json": {},
        "editor.json": "// hi",
        "ci.yml": "rules:\n- if: x",
        "a.zip": zipped({"a.md": "Hi."}),
    }
    folder = write(tmp_path / "bot", unrelated | exported.RASA | {"kb.json": exported.QNA_MAKER_JSON})
    result = send(folder)
    assert result.entries == 5 and all(noted(result.notes, name, "skipped") for name in unrelated)
    write(folder, {"kb.json": json.dumps(exported.QNA_MAKER_JSON)[:-9]})
    with pytest.raises(ServiceError, match=r"kb\.json: The file is not valid JSON"):
        send(folder)


def test_a_link_that_leads_out_of_a_folder_is_not_followed(send, tmp_path, capsys):
    outside = write(tmp_path / "private", {"pay.md": "Salaries are secret."})
    folder = write(tmp_path / "docs", {"guide.md": "We open at nine."})
    (folder / "file.md").symlink_to(outside / "pay.md")
    (folder / "folder").symlink_to(outside)
    assert send(folder).documents == 1
    assert capsys.readouterr().err.count("leads out of the folder") == 2


def test_a_project_imported_again_changes_nothing_and_can_leave_for_azure(send, home, tmp_path, monkeypatch, capsys):
    folder = write(tmp_path / "in", {"kb.zip": zipped(exported.AZURE_PROJECT)})
    assert send(folder).added == 5
    again = send(folder / "kb.zip")
    assert (again.added, again.updated, again.retired) == (0, 0, 0)
    monkeypatch.setenv("DAYI_HOME", str(home))
    asyncio.run(export("default", tmp_path / "out.tsv", for_azure=True, as_json=False))
    assert [line.split("\t")[-1] for line in (tmp_path / "out.tsv").read_text("utf-8").splitlines()] == [
        "QnaId",
        "7",
        "7",
        "8",
    ]
    assert "cannot hold the bot's synonyms" in capsys.readouterr().err
