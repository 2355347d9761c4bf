"""Runs the installed `dayi` as a user would, and asks it questions."""

import asyncio
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import aiohttp
import msgspec

DAYI = str(Path(sys.executable).with_name("dayi"))
KEY = "benchmark"


class Client:
    def __init__(self, url):
        self._url, self._connection = urlsplit(url), HTTPConnection(urlsplit(url).netloc)

    def call(self, path, method="POST", **body):
        return json.loads(self.send(path, method, json.dumps(body)))

    def send(self, path, method, content=None):
        """`path` starts from the bot's, unless it starts with a slash."""
        self._connection.request(
            method, urljoin(f"{self._url.path}/", path), content, {"Authorization": f"Bearer {KEY}"}
        )
        response = self._connection.getresponse()
        assert response.status == 200, response.read()
        return response.read()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


def add_homes_option(parser):
    parser.add_argument("--homes", type=Path, help="A folder to keep trained bots in, for the next benchmark.")


@contextmanager
def home_in(homes, name):
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(homes or scratch, name)


def dayi(home, *arguments, **settings):
    """Runs a command, and returns the seconds that it took."""
    start = time.perf_counter()
    environment = os.environ | settings | {"DAYI_HOME": str(home)}
    subprocess.run([DAYI, *map(str, arguments)], env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


@contextmanager
def serving(home, *arguments, **settings):
    """Yields the process and its default bot's URL."""
    environment = os.environ | settings | {"DAYI_HOME": str(home), "DAYI_RATE_LIMIT": "0"}
    command = [DAYI, "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            page = next(found[1] for line in process.stderr if (found := re.match(r"Chat at (\S+)", line)))
            yield process, f"{page}v1/bots/default"
        finally:
            process.terminate()


async def ask_over_websocket(url, questions, callers, sessions=False):
    """Each caller has a socket, and waits for a reply before it asks again. Returns the replies and the seconds."""
    replies, waiting = [None] * len(questions), iter(enumerate(questions))

    async def call(chat):
        for place, question in waiting:
            asked = {"question": question} | ({"session": str(place // 3)} if sessions else {})
            await chat.send_frame(msgspec.json.encode(asked), aiohttp.WSMsgType.TEXT)
            replies[place] = msgspec.json.decode(await chat.receive_str())

    async with aiohttp.ClientSession() as session:
        sockets = [await session.ws_connect(f"{url}/chat") for _ in range(callers)]
        start = time.perf_counter()
        await asyncio.gather(*map(call, sockets))
        return replies, time.perf_counter() - start
