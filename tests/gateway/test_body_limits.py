import asyncio
import gzip
import http.client
import json
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest
from aiohttp import web

from dayi_cli.lifecycle import listening
from dayi_gateway.deadlines import open_socket
from dayi_gateway.responses import errors_as_json, json_response, read_body
from dayi_runtime import limits
from product import KEY, answered

MEGABYTE = limits.MEGABYTE


@pytest.mark.parametrize(
    ("path", "key", "megabytes", "status"),
    [
        ("/v1/bots/default/ask", "", 1, 413),
        ("/v1/bots/default/feedback", "", 1, 413),
        ("/webhooks/rest/webhook", "", 1, 413),
        ("/qnamaker/knowledgebases/default/generateAnswer", KEY, 1, 400),
        ("/language/:query-knowledgebases?projectName=default", KEY, 1, 400),
        ("/v1/read", KEY, 16, 413),
        ("/v1/bots/default/imports", KEY, 50, 413),
    ],
)
def test_a_body_over_its_routes_limit_is_refused_before_it_is_sent(shop, path, key, megabytes, status):
    with closing(http.client.HTTPConnection(shop.url.removeprefix("http://"), timeout=60)) as connection:
        headers = {"Content-Length": str(megabytes * MEGABYTE + 1), "Authorization": f"Bearer {key}"}
        connection.request("POST", path, headers=headers)
        response = connection.getresponse()
        assert response.status == status and f"limit of {megabytes} MB" in json.load(response)["error"]["message"]


def test_a_body_that_unpacks_past_the_limit_is_refused(shop):
    body = gzip.compress(b" " * (2 * MEGABYTE))
    assert shop.call("POST", "/v1/bots/default/ask", body, **{"Content-Encoding": "gzip"})[0] == 413


def test_the_largest_question_that_the_other_limits_allow_fits(shop):
    tags = {f"{number:03}{'📦' * 197}": "📦" * 200 for number in range(limits.LABELS)}
    assert shop.ask("📦" * 2_000, ref="📦" * 2_000, session="📦" * 200, tags=tags)["kind"] == "no_answer"
    assert answered(shop.ask("怎么开发票")) == "invoice"


@asynccontextmanager
async def connected(*lines):
    """To a server with the gateway's own ways of reading, whose patience a test can shorten."""

    async def whole(request):
        return json_response(len(await read_body(request)))

    async def form(request):
        return json_response([len(await part.read()) async for part in await request.multipart()])

    async def slow(request):
        await read_body(request)
        await asyncio.sleep(2 * limits.STALL_SECONDS)
        return json_response({})

    async def echo(request):
        socket = await open_socket(request)
        async for frame in socket:
            if frame.type is aiohttp.WSMsgType.TEXT:
                await socket.send_str(frame.data[:2])
        return socket

    app = web.Application(middlewares=[errors_as_json])
    app.add_routes(web.route("*", f"/{handler.__name__}", handler) for handler in (whole, form, slow, echo))
    async with listening(app, "127.0.0.1", 0, 0.1) as port, asyncio.timeout(60):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write("\r\n".join([f"{lines[0]} HTTP/1.1", "Host: shop.example", *lines[1:], "", ""]).encode())
        with closing(writer):
            yield reader, writer


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.15)


async def status_after(path, pieces, length):
    head = f"Content-Length: {length}", "Content-Type: multipart/form-data; boundary=b"
    async with connected(f"POST /{path}", *head) as (reader, writer):
        status = asyncio.create_task(reader.readline())
        for piece in pieces:
            if not (await asyncio.wait([status], timeout=0.01))[0]:
                writer.write(piece)
        return int((await status).split()[1])


@pytest.mark.parametrize(
    ("path", "pieces", "length", "status"),
    [
        ("whole", [b"x" * 900_000], MEGABYTE, 408),
        ("whole", [b"x"] * 2_000, 2_000, 408),
        ("form", [b"--b\r\nContent-Dis"], MEGABYTE, 408),
        ("whole", [b"x" * 10_000] * 40, 400_000, 200),
        ("slow", [b"x"], 1, 200),
    ],
    ids=["stalled", "trickling", "stalled in a form's header", "long but steady", "slow to answer"],
)
def test_only_a_body_that_stalls_or_trickles_is_given_up(impatient, path, pieces, length, status):
    assert asyncio.run(status_after(path, pieces, length)) == status


def frame(payload, first=0x81):
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xff" + size.to_bytes(8)
    return bytes([first]) + length + bytes(4) + payload


@asynccontextmanager
async def socket():
    upgrade = "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"
    async with connected("GET /echo", *upgrade, f"Sec-WebSocket-Key: {'A' * 22}==") as (reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        yield reader, writer


ECHO, PONG = b"\x81\x02hi", b"\x8a\x00"


def closed(code):
    return b"\x88\x02" + code.to_bytes(2)


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (frame(b"hi")[:1], closed(1008)),
        (frame(b"x" * 100_000)[:-1], closed(1008)),
        (frame(b"hi") + frame(b"x" * 1_000)[:500], ECHO + closed(1008)),
        (frame(b"h", first=0x01) + frame(b"", first=0x89), PONG + closed(1008)),
        (frame(b"x" * (MEGABYTE + 1))[:14], closed(1009)),
    ],
    ids=["in a header", "in a payload", "behind a whole message", "between fragments", "too long"],
)
def test_a_message_that_stalls_or_is_too_long_closes_its_socket(impatient, sent, expected):
    async def received():
        async with socket() as (reader, writer):
            writer.write(sent)
            return await reader.readexactly(len(expected))

    assert asyncio.run(received()) == expected


def test_a_socket_may_idle_after_a_message_that_came_in_pieces(monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.5)

    async def converse():
        async with socket() as (reader, writer):
            message = frame(b"hi" * 100, first=0x01) + frame(b"!", first=0x80)
            for piece in (message[:5], message[5:100], message[100:]):
                writer.write(piece)
                await asyncio.sleep(0.001)
            await asyncio.sleep(1.5 * limits.STALL_SECONDS)
            writer.write(frame(b"hi"))
            return await reader.readexactly(8)

    assert asyncio.run(converse()) == ECHO * 2
