import os
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

import product
from product import EXAMPLES, Server, answered

pytestmark = pytest.mark.release


def test_the_wheel_serves_outside_the_checkout(home, tmp_path, monkeypatch):
    subprocess.run([find_uv_bin(), "build", "--out-dir", tmp_path, EXAMPLES.parent], check=True)
    [wheel] = tmp_path.glob("*.whl")
    assert all(name.startswith("dayi") for name in zipfile.ZipFile(wheel).namelist())

    assert sum(name.endswith("adapter.safetensors") for name in zipfile.ZipFile(wheel).namelist()) == 2

    venv.create(tmp_path / "venv")
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run([find_uv_bin(), "pip", "install", "--python", python, "--no-deps", wheel], check=True)
    # The libraries are borrowed. A folder that a .pth file names has its own .pth files, the checkout's too, ignored.
    next(tmp_path.glob("venv/lib/*/site-packages")).joinpath("libraries.pth").write_text(sysconfig.get_path("purelib"))
    monkeypatch.setattr(product, "DAYI", os.fspath(python.with_name("dayi")))
    monkeypatch.chdir(tmp_path)
    found = subprocess.check_output([python, "-c", "import dayi_cli; print(dayi_cli.__file__)"], text=True)
    assert Path(found).is_relative_to(tmp_path)

    with Server(home, EXAMPLES / "tea_shop.csv") as server:
        assert answered(server.ask("how many days does shipping take")) == "delivery_time"
        assert server.call("GET", "/chat.js")[0] == 200
        assert server.read("Who signs refunds?", "Mei Lin signs refunds.")[0]["text"] == "Mei Lin"
