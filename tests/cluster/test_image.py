import json
import shutil
import subprocess

import pytest

from cluster.servers import ROOT, kill_family
from dayi_models.encoder.catalog import ENGLISH
from dayi_models.encoder.convert import prepare
from product import Client, answered, eventually, free_port, write_csv

pytestmark = pytest.mark.cluster

STORE = ROOT / ".cluster" / "images"  # `make test-cluster` has built the image there.
BUILDAH = ["buildah", "--storage-driver=overlay", f"--root={STORE / 'root'}", f"--runroot={STORE / 'run'}"]


def test_the_cpu_image_answers_a_question_without_root(tmp_path):
    config = json.loads(subprocess.check_output([*BUILDAH, "inspect", "dayi"]))["OCIv1"]["config"]
    assert config["User"] == "10001:10001"

    # An encoder from this machine's cache spares the image a download. It still trains.
    data, port = tmp_path / "data", free_port()
    encoder = prepare(ENGLISH, print)
    shutil.copytree(encoder, data / "cache/dayi/encoders" / encoder.name)
    write_csv(
        data / "faq.csv", [("lost", "I lost my gift card", "Show the receipt."), ("hours", "Are you open?", "Yes.")]
    )
    subprocess.run(["chown", "-R", config["User"], data], check=True)
    command = [*config["Entrypoint"], *config["Cmd"], "--host=127.0.0.1", f"--port={port}", "/data/faq.csv"]
    with (log := tmp_path / "log").open("w") as errors:
        command = [*BUILDAH, "run", "--isolation=chroot", f"--volume={data}:/data", "dayi", *command]
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=errors, start_new_session=True)
    try:
        eventually(lambda: server.poll() is not None or "Chat at" in log.read_text(), 240)
        assert server.poll() is None, log.read_text()
        assert answered(Client(f"http://127.0.0.1:{port}").ask("my gift card went missing")) == "lost"
    finally:
        subprocess.run(["pkill", "-f", f"dayi serve .*--port={port}"])
        kill_family(server)
