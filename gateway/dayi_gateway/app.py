"""Puts the gateway's routes together."""

import asyncio
from collections.abc import AsyncIterator
from functools import cache

from aiohttp import web

from dayi_gateway import pages
from dayi_gateway.access import Access
from dayi_gateway.api.bots import Bots
from dayi_gateway.api.community import Community
from dayi_gateway.api.documents import Documents
from dayi_gateway.api.entries import Entries
from dayi_gateway.api.files import Files
from dayi_gateway.api.quality import Quality
from dayi_gateway.api.review import Review
from dayi_gateway.api.similarity import Similarity
from dayi_gateway.api.threads import Threads
from dayi_gateway.chat import Chat
from dayi_gateway.chat_service import ChatService
from dayi_gateway.endpoints import endpoints_of, route
from dayi_gateway.openapi import describe_api
from dayi_gateway.policy import Policy
from dayi_gateway.protocols.azure import Azure
from dayi_gateway.protocols.qna_maker import QnaMaker
from dayi_gateway.protocols.rasa import Rasa
from dayi_gateway.rates import Rates
from dayi_gateway.responses import errors_as_json, json_response
from dayi_gateway.source_pages import PostPage, QuotePage
from dayi_gateway.web_chat import WebChat
from dayi_runtime.apis import Services
from dayi_runtime.probes import probe_routes
from dayi_runtime.settings import Settings

# Any page may read these replies. No cookie is used, and a page on a site that is not allowed reads only a refusal.
_FOR_WIDGETS = {"Access-Control-Allow-Origin": "*"}
_PREFLIGHT = {"Access-Control-Allow-Headers": "Authorization, Content-Type", "Access-Control-Max-Age": "7200"}


def create_app(policy: Policy, services: Services, settings: Settings, admin_digest: str) -> web.Application:
    """Serve it once the services are ready: it reports itself ready from the start."""
    access = Access(admin_digest, policy.replica.rules)
    service = ChatService(policy, services)
    web_chat = WebChat(service, Rates(settings.rate_limit, settings.trusted_proxies))
    chat = Chat(web_chat, access)
    owners = [
        group(services, service)
        for group in (Bots, Entries, Documents, Threads, Files, Review, Quality, Similarity, Community)
    ]
    groups = chat, Rasa(web_chat, access), QuotePage(services.reader), PostPage(services.knowledge), *owners
    endpoints = [found for group in groups for found in endpoints_of(group)]
    description = cache(lambda: describe_api([declared for declared, _ in endpoints]))
    open_paths = {declared.path for declared, _ in endpoints if declared.needs == "chat"}

    async def openapi(_: web.Request) -> web.Response:
        return json_response(description())

    async def preflight(_: web.Request) -> web.Response:
        return web.Response(headers=_PREFLIGHT)

    async def allow_widgets(request: web.Request, response: web.StreamResponse) -> None:
        if (
            "Origin" in request.headers
            and (found := request.match_info.route.resource)
            and found.canonical in open_paths
        ):
            response.headers.update(_FOR_WIDGETS)

    async def keep_log(_: web.Application) -> AsyncIterator[None]:
        logging = asyncio.create_task(service.logbook.run())
        yield
        logging.cancel()
        await service.logbook.flush_all()

    app = web.Application(middlewares=[errors_as_json])
    app.add_routes([web.get("/v1/bots/{bot}/chat", chat.converse), web.get("/openapi.json", openapi)])
    app.add_routes(route(declared, handler, access) for declared, handler in endpoints)
    app.add_routes(web.options(path, preflight) for path in open_paths)
    app.add_routes([*Azure(web_chat, access, services.reader).routes(), *QnaMaker(web_chat, access).routes()])
    app.add_routes([*probe_routes(lambda: True), *pages.routes()])
    app.on_response_prepare.append(allow_widgets)
    app.on_shutdown.append(chat.close_sockets)
    app.cleanup_ctx.append(keep_log)
    return app
