"""`dayi serve` beside other commands, and across restarts."""

from dayi_runtime.settings import Settings
from dayi_services.knowledge.database import Database
from helpdesk import Helpdesk
from product import Server, answered, dayi_json, eventually, write_csv
from services.knowledge.owner import Owner


def test_a_new_language_matches_by_its_words_at_once_and_changes_the_next_encoder(home, tmp_path):
    rows = [("hours", "When are you open?", "9 to 5"), ("park", "Where can I park?", "Behind the shop")]
    with Server(home) as server:
        dayi_json(home, "import", write_csv(tmp_path / "faq.csv", rows))
        eventually(lambda: answered(server.ask("is there a car park")) == "park")
        assert [release["encoder"] for release in server.releases()] == ["sentence-transformers/all-MiniLM-L6-v2"]

        server.put("default", "invoice", question="怎么开发票", answer="在订单页。")
        eventually(lambda: answered(server.ask("请问怎么开发票呢")) == "invoice")
        assert len(server.releases()) == 1
        eventually(lambda: "multilingual" in server.releases()[0]["encoder"])


def test_an_acknowledged_edit_and_a_handover_survive_kill_9(home):
    with Helpdesk() as helpdesk:
        with Server(home, DAYI_MODEL="jcmm") as server:
            server.call("PUT", "/v1/bots/default", {"webhook_url": helpdesk.url})
            server.put("edits", "hours", question="When are you open?", answer="9 to 5")
            assert server.ask("I want to talk to a person")["kind"] == "handover"
            server.process.kill()
        helpdesk.is_working = True
        with Server(home, DAYI_MODEL="jcmm") as server:
            assert server.ask("when are you open", "edits")["text"] == "9 to 5"
            assert b"I want to talk to a person" in eventually(lambda: helpdesk.taken)[0][1]
    assert server.process.returncode == 0


def test_a_conflict_does_not_keep_the_bot_from_being_served(shop_home, tmp_path):
    sheet = write_csv(tmp_path / "more.csv", [("wrap", "Do you wrap gifts?", "Yes.")])
    owner = Owner(Database(Settings(home=shop_home, database_url=None)), tmp_path)
    owner.load(sheet.name)
    owner.edit("wrap", answer="By hand.")
    write_csv(sheet, [("wrap", "Do you wrap gifts?", "In the file.")])
    with Server(shop_home, sheet) as server:
        assert server.ask("Do you wrap gifts?")["text"] == "By hand."
    assert "row 2: entry 'wrap' was edited by hand" in server.log and "--keep-existing" in server.log


def test_a_customer_who_asks_too_fast_is_refused_and_the_admin_is_not(home):
    with Server(home, DAYI_RATE_LIMIT="2") as server:
        spoofed = [{"key": None, "X-Forwarded-For": f"198.51.100.{number}"} for number in range(3)]
        statuses = [server.call("POST", "/v1/bots/default/ask", {"question": "hi"}, **how)[0] for how in (*spoofed, {})]
    assert statuses == [200, 200, 429, 200]
