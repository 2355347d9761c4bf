"""Puts the gateway's routes together."""

from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from dayi_gateway.admin import Admin
from dayi_gateway.chat import Chat
from dayi_gateway.metrics import Metrics
from dayi_gateway.policy import Policy
from dayi_gateway.responses import errors_as_json, json_response
from dayi_runtime.apis import KnowledgeApi

_PAGES = {"/": "chat.html", "/chat.css": "chat.css", "/chat.js": "chat.js", "/icon.svg": "icon.svg"}
_PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' https: data:; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(policy: Policy, knowledge: KnowledgeApi, admin_key: str) -> web.Application:
    """Serve it once the services are ready: it reports itself ready from the start."""
    metrics = Metrics()
    chat = Chat(policy, metrics)
    app = web.Application(middlewares=[errors_as_json])
    app.add_routes(chat.routes())
    app.add_routes(Admin(knowledge, policy.replica, admin_key).routes())
    app.add_routes([web.get("/healthz", _ok), web.get("/readyz", _ok), web.get("/metrics", metrics.serve)])
    app.add_routes(web.get(path, _page(name)) for path, name in _PAGES.items())
    app.on_shutdown.append(chat.close_sockets)
    return app


async def _ok(_: web.Request) -> web.Response:
    return json_response({"status": "ok"})


def _page(name: str) -> Handler:
    async def serve(_: web.Request) -> web.FileResponse:
        return web.FileResponse(Path(__file__).parent / "web" / name, headers=_PAGE_HEADERS)

    return serve
