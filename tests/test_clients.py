import subprocess
import sys
from pathlib import Path

from product import environment

CLIENTS = Path(__file__).parents[1] / "clients"


def test_the_example_clients_get_answers(shop, grpc_port):
    def run(name, server):
        command = [sys.executable, CLIENTS / name, "my gift card went missing", server]
        return subprocess.check_output(command, env=environment(shop.home), text=True)

    assert run("over_websocket.py", shop.url).startswith("faq: Show us the receipt")
    assert run("over_grpc.py", f"127.0.0.1:{grpc_port}").startswith("gift_lost ")
