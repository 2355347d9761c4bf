import json
import os
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from cluster.servers import ROOT, kill_family
from product import SHOP, Client, answered, eventually, free_port

pytestmark = pytest.mark.cluster


@pytest.fixture
def buildah(tmp_path):
    yield ["buildah", "--storage-driver=vfs", f"--root={tmp_path / 'images'}", f"--runroot={tmp_path / 'run'}"]
    shutil.rmtree(tmp_path / "images", ignore_errors=True)


def test_the_cpu_image_answers_a_question_without_root(buildah, trained_shop, tmp_path):
    def run(*arguments):
        done = subprocess.run([*buildah, *map(str, arguments)], capture_output=True, text=True, cwd=ROOT)
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return done.stdout.strip()

    # Debian from its own packages, so that no registry is needed. It trusts and finds what this machine does.
    base = run("from", "scratch")
    root = Path(run("mount", base))
    debootstrap = ["debootstrap", "--variant=minbase", "--include=python3-venv", "bookworm", root]
    subprocess.run(debootstrap, check=True, stdout=subprocess.DEVNULL)
    shutil.copy(ssl.get_default_verify_paths().cafile, root / "etc/trusted.pem")
    variables = {"PATH": "/usr/sbin:/usr/bin", "PIP_CERT": "/etc/trusted.pem", "PIP_COMPILE": "0"}
    options = []
    if (wheels := os.environ.get("PIP_FIND_LINKS")) and any(Path(wheels).glob("torch-*+cpu-*")):
        variables["PIP_FIND_LINKS"] = wheels
        options = [f"--volume={wheels}:{wheels}:ro", "--build-arg=TORCH_INDEX=https://pypi.org/simple"]
    run("config", *(f"--env={name}={value}" for name, value in variables.items()), base)
    run("commit", "--quiet", "--rm", base, "base")

    options += ["--isolation=chroot", "--pull-never", "--build-arg=BASE=localhost/base", "--target=cpu"]
    run("build", *options, "--file=deploy/Dockerfile", "--tag=dayi", ".")
    container = run("from", "--pull-never", "dayi")
    config = json.loads(run("inspect", container))["OCIv1"]["config"]
    assert config["User"] == "10001:10001"

    # The encoder that `trained_shop` has put in the cache spares the image a download. It still trains.
    data, port = Path(run("mount", container), "data"), free_port()
    shutil.copytree(user_cache_path("dayi") / "encoders", data / "cache/dayi/encoders")
    shutil.copy(SHOP, data)
    subprocess.run(["chown", "-R", config["User"], data], check=True)
    command = [*config["Entrypoint"], *config["Cmd"], "--host=127.0.0.1", f"--port={port}", "/data/shop.csv"]
    with (log := tmp_path / "log").open("w") as errors:
        command = [*buildah, "run", "--isolation=chroot", container, *command]
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=errors, start_new_session=True)
    try:
        eventually(lambda: server.poll() is not None or "Chat at" in log.read_text(), 240)
        assert server.poll() is None, log.read_text()
        assert answered(Client(f"http://127.0.0.1:{port}").ask("my gift card went missing")) == "gift_lost"
    finally:
        subprocess.run(["pkill", "-f", f"dayi serve .*--port={port}"])
        kill_family(server)
