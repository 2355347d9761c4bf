import json
import re
import socket
import subprocess
import sys

import pytest

from product import EXAMPLES, SHOP, Server, answered, dayi, dayi_json, free_port, write_csv

ROWS = [
    ("hours", "When are you open?", "9 to 5"),
    ("hours", "What are your opening hours?", ""),
    ("park", "Where can I park?", "Behind the shop"),
    ("park", "Is there a car park?", ""),
]


def no_hub(tmp_path):
    return {
        "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}",
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }


def assert_one_error(done, *words):
    assert (done.returncode, done.stdout) == (1, "")
    [message] = [line for line in done.stderr.splitlines() if not line.endswith("…")]
    assert all(word in message for word in words), message


def test_a_dry_run_counts_and_stores_nothing(home):
    counts = dayi_json(home, "import", SHOP, "--dry-run")
    assert [counts[name] for name in ("entries", "phrasings", "documents", "threads")] == [13, 16, 0, 0]
    assert dayi_json(home, "export", home / "out.csv")["entries"] == 0


def test_the_example_reads_without_a_note(home):
    counts = dayi_json(home, "import", EXAMPLES, "--dry-run")
    assert (counts["entries"], counts["documents"], counts["threads"], counts["notes"]) == (22, 2, 6, [])


def test_importing_an_unchanged_file_changes_nothing(shop_home):
    before = list((shop_home / "releases").iterdir())
    done = dayi(shop_home, "import", SHOP)
    assert ("is up to date" in done.stdout, done.stderr) == (True, "")
    assert list((shop_home / "releases").iterdir()) == before


def test_ask_and_the_threshold(shop_home):
    assert "Source: I lost my gift card" in dayi(shop_home, "ask", "my gift card went missing").stdout
    assert dayi_json(shop_home, "ask", "my gift card went missing", DAYI_THRESHOLD="0.999")["kind"] == "clarify"


def test_chat_picks_a_suggestion_by_its_number(shop_home):
    done = dayi(shop_home, "chat", "--json", typed="自动续费\n\n2\n")
    unsure, picked = map(json.loads, done.stdout.splitlines())
    assert answered(picked) == unsure["follow_ups"][1]["id"]


def test_eval_scores_answers_refusals_and_confusions(shop_home, tmp_path):
    rows = [("怎么开发票", "invoice"), ("运费怎么算", "pickup"), ("zxqv plorb", ""), ("I lost my gift card", "")]
    scores = dayi_json(shop_home, "eval", write_csv(tmp_path / "test.csv", rows, ("question", "id")))
    rates = "accuracy", "answered_rightly", "answered_wrongly", "in_scope_refused", "out_of_scope_refused"
    assert [scores[rate] for rate in rates] == [0.5, 0.5, 0.5, 0, 0.5]
    assert scores["confused"] == [{"expected": "pickup", "got": "shipping", "count": 1, "example": "运费怎么算"}]
    assert [scores[figure] for figure in ("right", "precision", "reach")] == [0.5, 1 / 3, 0.5]
    assert {miss["question"] for miss in scores["misses"]} == {"运费怎么算", "I lost my gift card"}


def test_a_damaged_release_is_trained_again(home, tmp_path):
    dayi_json(home, "import", write_csv(tmp_path / "faq.csv", ROWS), DAYI_MODEL="jcmm")
    next(home.glob("releases/*/classifier.onnx")).write_bytes(b"")
    reply = dayi_json(home, "ask", "your opening hours", DAYI_MODEL="jcmm")
    assert (answered(reply), len(list(home.glob("releases/*")))) == ("hours", 2)


def test_an_unreachable_hub_is_one_message_and_the_papers_model_needs_none(home, tmp_path):
    failed = dayi(home, "import", write_csv(tmp_path / "faq.csv", ROWS), **no_hub(tmp_path))
    assert_one_error(failed, "Could not download", "DAYI_MODEL=jcmm", "The content is saved.")
    reply = dayi_json(home, "ask", "where is the car park", DAYI_MODEL="jcmmc", **no_hub(tmp_path))
    assert answered(reply) == "park"


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        (["import", "missing.csv"], {}, ["missing.csv", "No such file"]),
        (["import", __file__], {}, ["test_commands.py", "reads only"]),
        (["import", SHOP, "--bot", "../up"], {}, ["cannot name a bot"]),
        (["ask", "hi", "--bot", "nobody"], {}, ["no bot named 'nobody'"]),
        (["ask", " "], {}, ["empty"]),
        (["ask", "hi"], {"DAYI_THRESHOLD": "high"}, ["DAYI_THRESHOLD"]),
        (["service", "matcher"], {"DAYI_TRITON_URL": "triton"}, ["DAYI_TRITON_URL", "host:port"]),
        (["migrate"], {"DAYI_DATABASE_URL": "mysql://db/dayi"}, ["DAYI_DATABASE_URL", "postgresql://"]),
        (["eval", SHOP], {}, ["shop.csv, row 2", "no entry, document or thread 'refund'"]),
        (["export", "out.pdf"], {}, ["csv, xlsx, jsonl"]),
    ],
)
def test_bad_input_is_one_message(home, arguments, settings, words):
    assert_one_error(dayi(home, *arguments, **settings), *words)


def test_a_port_in_use_is_one_message(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_one_error(dayi(home, "serve", "--port", taken.getsockname()[1]), "--port")


def test_help_loads_none_of_the_heavy_libraries():
    script = "import sys, dayi_cli.main; print({'numpy', 'grpc', 'aiohttp', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_first_start_makes_a_key_that_is_kept_only_as_a_digest(home):
    with Server(home, DAYI_ADMIN_KEY="") as server:
        key = re.search(r"/console#key=(\w+)", server.log)[1]
    assert not any(key.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())
    with Server(home, DAYI_ADMIN_KEY="") as server:
        assert (server.call("GET", "/v1/bots", key=key)[0], key in server.log) == (200, False)
    replacement = dayi(home, "key", DAYI_ADMIN_KEY="").stdout.strip()
    with Server(home, DAYI_ADMIN_KEY="") as server:
        assert [server.call("GET", "/v1/bots", key=one)[0] for one in (key, replacement)] == [401, 200]
