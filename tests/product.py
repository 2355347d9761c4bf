"""Drives the installed `dayi` as a user would."""

import asyncio
import csv
import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import quote

import aiohttp

DAYI = str(Path(sys.executable).with_name("dayi"))
SHOP = Path(__file__).parent / "data" / "shop.csv"
EXAMPLES = Path(__file__).parents[1] / "examples"
KEY = "test-key"

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def environment(home, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DAYI_")}
    return inherited | {"DAYI_HOME": str(home), "DAYI_ADMIN_KEY": KEY, "DAYI_RATE_LIMIT": "0"} | settings


def dayi(home, *arguments, typed="", **settings):
    command = [DAYI, *map(str, arguments)]
    return subprocess.run(command, env=environment(home, **settings), input=typed, capture_output=True, text=True)


def dayi_json(home, *arguments, **settings):
    done = dayi(home, *arguments, "--json", **settings)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def write_csv(path, rows, header=("id", "question", "answer")):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def write_jsonl(path, items):
    path.write_text("".join(json.dumps(item, ensure_ascii=False) + "\n" for item in items), "utf-8")
    return path


def shop_rows():
    return list(csv.reader(SHOP.read_text(encoding="utf-8").splitlines()))[1:]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=90):
    """The deadline only keeps a failure from hanging. `benchmarks/` has the timings."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def answered(reply):
    """The id of the entry that a reply gives as its answer, if any."""
    return reply["sources"][0]["id"] if reply["kind"] == "faq" else None


def quoted(reply):
    """The words that a reply quotes from a document, if any."""
    return reply["sources"][0]["quote"] if reply["kind"] == "document" else ""


class Client:
    def __init__(self, url):
        self.url = url

    def call(self, method, path, body=None, key=KEY, **headers):
        """The status, and the body: parsed if it is JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        try:
            response = _direct.open(urllib.request.Request(self.url + path, data, headers, method=method))
        except urllib.error.HTTPError as error:
            response = error
        with response:
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    def ask(self, question, bot="default", **fields):
        status, reply = self.call("POST", f"/v1/bots/{bot}/ask", {"question": question, **fields}, key=None)
        assert status == 200, reply
        return reply

    def put(self, bot, id, /, **entry):
        status, stored = self.call("PUT", f"/v1/bots/{bot}/entries/{id}", entry)
        assert status == 200, stored
        return stored

    def put_document(self, bot, id, text, **fields):
        status, stored = self.call("PUT", f"/v1/bots/{bot}/documents/{quote(id)}", {"text": text, **fields})
        assert status == 200, stored
        return stored

    def put_thread(self, bot, id, /, **thread):
        status, stored = self.call("PUT", f"/v1/bots/{bot}/threads/{id}", thread)
        assert status == 200, stored
        return stored

    def post(self, bot, endpoint, /, **body):
        status, result = self.call("POST", f"/v1/bots/{bot}/{endpoint}", body)
        assert status == 200, result
        return result

    def similar(self, question, bot="default", **fields):
        return [found["id"] for found in self.post(bot, "similar", question=question, **fields)["questions"]]

    def are_duplicates(self, pairs, bot="default"):
        results = self.post(bot, "compare", pairs=[{"a": a, "b": b} for a, b in pairs])["results"]
        return [result["duplicate"] for result in results]

    def read(self, question, text, **fields):
        status, result = self.call("POST", "/v1/read", {"question": question, "text": text, **fields})
        assert status == 200, result
        assert all(text[answer["start"] : answer["end"]] == answer["text"] for answer in result["answers"])
        return result["answers"]

    def releases(self, bot="default"):
        return self.call("GET", f"/v1/bots/{bot}/releases")[1]["releases"]

    def chat(self, *frames, bot="default"):
        """Sends the frames in turn over one socket."""
        return asyncio.run(self.converse(frames, bot))

    async def converse(self, frames, bot="default"):
        replies = []
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{self.url}/v1/bots/{bot}/chat") as chat:
            for frame in frames:
                send = {str: chat.send_str, bytes: chat.send_bytes}.get(type(frame), chat.send_json)
                await send(frame)
                replies.append(await chat.receive_json())
        return replies


class Server(Client):
    def __init__(self, home, *arguments, **settings):
        self.home = home
        self.url, self.process, self._read_log = self._start(arguments, settings)

    def _start(self, arguments, settings):
        path = self.home.with_name(f"{self.home.name}-{time.monotonic_ns()}.log")
        with path.open("w") as log:
            command = [DAYI, "serve", "--port", "0", *map(str, arguments)]
            process = subprocess.Popen(command, env=environment(self.home, **settings), stderr=log)

        def address():
            assert process.poll() is None, path.read_text()
            return re.search(r"Chat at (http://[\d.:]+)/", path.read_text())

        return eventually(address, seconds=280)[1], process, path.read_text

    @property
    def log(self):
        return self._read_log()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)
