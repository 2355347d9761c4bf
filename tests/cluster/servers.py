"""Real PostgreSQL and Triton on loopback, from what `make test-cluster` installs."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psycopg

from product import eventually, free_port

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".cluster" / "tools" / "bin"
TRITON = ROOT / ".cluster" / "triton"


def kill_family(process):
    """Every process here leads a group of its own."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def triton_command(address):
    """What stands for `tritonserver` in NVIDIA's image, and its variables. This build has only the Python backend."""
    server = next(TRITON.glob("lib/*/site-packages/pytriton/tritonserver"))
    command = [server / "bin" / "tritonserver", f"--backend-directory={server / 'backends'}"]
    command += ["--allow-gpu-metrics=false", "--allow-sagemaker=false", "--allow-vertex-ai=false"]
    # Two servers on one machine must not share these.
    command += [f"--backend-config=python,shm-region-prefix-name=dayi_{address}_"]
    return command, {"PATH": f"{TRITON / 'bin'}:{os.defpath}", "LD_LIBRARY_PATH": str(TRITON / "lib")}


class Postgres:
    def __init__(self):
        self._programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        self._folder, self._port = Path(tempfile.mkdtemp()), free_port()
        self._as = {"user": "postgres" if os.geteuid() == 0 else None, "cwd": self._folder}
        if self._as["user"]:  # It refuses to run as root.
            shutil.chown(self._folder, "postgres")
        # A locale that does not sort by code point, as most servers have.
        options = "-A trust -U dayi -E UTF8 --locale=C.UTF-8 --locale-provider=icu --icu-locale=en-US --no-sync"
        subprocess.run(
            [self._programs / "initdb", "data", *options.split()], check=True, stdout=subprocess.DEVNULL, **self._as
        )
        self.start()

    def start(self):
        command = [self._programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self._port), "-k", ""]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True, **self._as)
        ready = [self._programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self._port), "-U", "dayi"]
        eventually(lambda: subprocess.run(ready).returncode == 0)

    def kill(self):
        """Its children lead groups of their own, so the parent is held while they are found."""
        self._process.send_signal(signal.SIGSTOP)
        children = subprocess.run(["pgrep", "-P", str(self._process.pid)], capture_output=True).stdout.split()
        for child in map(int, children):
            with suppress(ProcessLookupError):
                os.kill(child, signal.SIGKILL)
        kill_family(self._process)

    def new_database(self, copy_of=""):
        name, server = f"d{uuid.uuid4().hex}", f"postgresql://dayi@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {copy_of.rpartition('/')[2] or 'template1'}")
        return f"{server}/{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()
        shutil.rmtree(self._folder)
