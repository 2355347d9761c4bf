import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from huggingface_hub.constants import HF_HOME

from dayi_models.encoder import catalog
from dayi_models.encoder.convert import prepare
from product import Server, answered, eventually
from upgrade import old_home


@pytest.mark.release
@pytest.mark.skipif(os.name == "nt", reason="No variable moves the cache there.")
def test_a_truncated_encoder_stops_no_bot_and_is_converted_again_for_each_that_uses_it(home, tmp_path):
    whole = prepare(catalog.ENGLISH, print)
    damaged = shutil.copytree(whole, tmp_path / "cache" / "dayi" / "encoders" / whole.name)
    os.truncate(damaged / "encoder.onnx.data", 1_000_000)
    with closing(sqlite3.connect(old_home.unpack(home) / "dayi.sqlite")) as database:
        # A bot that needs no encoder is served, and the other two are left with only their entries to train.
        database.execute("INSERT INTO bots (name, revision) VALUES ('plain', 1)")
        database.executescript("DELETE FROM documents; DELETE FROM threads; DELETE FROM pairs")
    settings = old_home.AS_IT_WAS | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HF_HOME": HF_HOME}
    with Server(home, "--bot", "plain", **settings) as server:

        def entry_for(question, bot):
            return answered(old_home.ask(server, question, "admin", bot)[1])

        assert entry_for("When are you open?", "default") == "hours"
        eventually(lambda: server.log.count("new release of its entries") == 2)
        # Neither shares a word that counts with its entry.
        eventually(lambda: entry_for("store location", "default") == "address")
        eventually(lambda: entry_for("minimum purchase size", "wholesale") == "least")
    assert (damaged / "encoder.onnx.data").stat().st_size > 1_000_000
    assert "Traceback" not in server.log
