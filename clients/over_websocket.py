"""Asks a running Dayi over its WebSocket: python clients/over_websocket.py "can I get a refund?" [URL]"""

import asyncio
import sys

import aiohttp


async def ask(question: str, server: str = "http://127.0.0.1:8000") -> None:
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{server}/v1/bots/default/chat") as chat:
        await chat.send_json({"question": question})
        reply = await chat.receive_json()
    print(reply["error"]["message"] if "error" in reply else f"{reply['kind']}: {reply['text']}")


asyncio.run(ask(*sys.argv[1:]))
