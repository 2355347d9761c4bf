import pytest

from product import Server
from upgrade import old_home
from upgrade.old_home import AS_IT_WAS, KEYS
from upgrade.write_home import FILES


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(old_home.unpack(tmp_path_factory.mktemp("upgraded") / "home"), **AS_IT_WAS) as server:
        yield server
    assert "Traceback" not in server.log


def upload(server, bot, name, content):
    status, result = server.call("POST", f"/v1/bots/{bot}/imports?name={name}", content, key=KEYS["admin"])
    assert status == 200, result
    return result


def test_all_that_an_old_home_holds_is_there_and_answers(server):
    old_home.check_content(server, "default")
    old_home.check_settings_keys_and_history(server)
    old_home.check_answers(server, "default", "site")


def test_its_sheet_still_owns_its_entries_and_leaves_the_edits_by_hand(server):
    upload(server, "default", "faq.csv", FILES["faq.csv"].encode())
    old_home.check_content(server, "default")


def test_an_old_export_imports_whole_and_answers(server):
    upload(server, "moved", "export.jsonl", old_home.EXPORT.read_bytes())
    old_home.check_content(server, "moved")
    old_home.check_answers(server, "moved", "nobody")
