"""Puts the gateway's routes together."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from dayi_gateway.admin import Admin
from dayi_gateway.chat import Chat
from dayi_gateway.community import Community
from dayi_gateway.documents import Documents
from dayi_gateway.policy import Policy
from dayi_gateway.quotes import QuotePage
from dayi_gateway.responses import PAGE_HEADERS, errors_as_json
from dayi_gateway.similarity import Similarity
from dayi_gateway.summaries import PostPage
from dayi_gateway.threads import Threads
from dayi_runtime.apis import Services
from dayi_runtime.auth import bears, check_bearer
from dayi_runtime.probes import probe_routes

_PAGES = {"/": "chat.html", "/chat.css": "chat.css", "/chat.js": "chat.js", "/icon.svg": "icon.svg"}


def create_app(policy: Policy, services: Services, admin_key: str) -> web.Application:
    """Serve it once the services are ready: it reports itself ready from the start."""

    def is_insider(request: web.Request) -> bool:
        return bears(request.headers.get("Authorization", ""), admin_key)

    knowledge, reader = services.knowledge, services.reader
    chat = Chat(policy, is_insider)
    app = web.Application(middlewares=[errors_as_json])
    app.add_routes(chat.routes())
    app.add_routes([web.get("/v1/bots/{bot}/quote", QuotePage(reader, is_insider).serve)])
    app.add_routes([web.get("/v1/bots/{bot}/post", PostPage(knowledge, is_insider).serve)])
    owners = (
        Admin(knowledge, policy),
        Documents(knowledge, reader, policy),
        Threads(knowledge, policy),
        Similarity(services.similarity, policy),
        Community(services, policy),
    )
    for route in (route for group in owners for route in group.routes()):
        app.add_routes([web.route(route.method, route.path, _guarded(route.handler, admin_key))])
    app.add_routes(probe_routes(lambda: True))
    app.add_routes(web.get(path, _page(name)) for path, name in _PAGES.items())
    app.on_shutdown.append(chat.close_sockets)
    return app


def _guarded(handler: Callable[[web.Request], Any], key: str) -> Handler:
    async def guarded(request: web.Request) -> Any:
        check_bearer(request.headers.get("Authorization", ""), key)
        return await handler(request)

    return guarded


def _page(name: str) -> Handler:
    async def serve(_: web.Request) -> web.FileResponse:
        return web.FileResponse(Path(__file__).parent / "web" / name, headers=PAGE_HEADERS)

    return serve
