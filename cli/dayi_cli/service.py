"""`dayi service`: one service, the gateway or the trainer, as a process that reaches the others over gRPC."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from importlib import import_module
from typing import Any, cast

from aiohttp import web
from grpc.aio import AioRpcError
from prometheus_client import Gauge

from dayi_cli.lifecycle import address_of, allow_many_sockets, check_free, listening, running, until_stopped
from dayi_cli.model_server import ModelServer
from dayi_runtime import tracing
from dayi_runtime.apis import ExpertsApi, KnowledgeApi, Services
from dayi_runtime.auth import digest_of
from dayi_runtime.errors import invalid
from dayi_runtime.grpc_server import serve_grpc
from dayi_runtime.logs import log_as_json
from dayi_runtime.probes import probe_routes
from dayi_runtime.replica import Follower
from dayi_runtime.settings import Settings, load_settings
from dayi_runtime.stubs import Stub

_DRAIN_SECONDS = 20
_OTHERS_SECONDS = 30  # A gateway waits this long for the other services, and then answers without them.

_log = logging.getLogger(__name__)
_revision = Gauge("dayi_revision", "The newest revision of the content that this process has taken in")


async def run_service(name: str, host: str, port: int | None, status_port: int | None) -> None:
    settings = load_settings()
    log_as_json(name)
    tracing.start(f"dayi-{name}")
    async with AsyncExitStack() as stack:
        process = _Process(name, settings, stack, host)
        if status_port:
            check_free(host, status_port)
            status = web.Application()
            status.add_routes(probe_routes(process.is_ready))
            await stack.enter_async_context(listening(status, host, status_port, 1))
        await process.start(port)
        _log.info("Started.")
        await until_stopped()
        process.is_serving = False
        _log.info("Draining.")


class _Process:
    """Each imports only its own service, which keeps the others' libraries out of its memory."""

    def __init__(self, name: str, settings: Settings, stack: AsyncExitStack, host: str) -> None:
        self._name, self._settings, self._stack, self._host = name, settings, stack, host
        if not settings.admin_key:
            raise invalid("Set DAYI_ADMIN_KEY, to the same value for every service. They call each other with it.")
        self._key = settings.admin_key.get_secret_value()
        self._is_well: Callable[[], bool] = lambda: True
        self.is_serving = False

    def is_ready(self) -> bool:
        return self.is_serving and self._is_well()

    async def start(self, port: int | None) -> None:
        if self._name == "trainer":
            await self._start_trainer()
        else:
            usual = 8000 if self._name == "gateway" else Settings.usual_port(self._name)
            check_free(self._host, port := port or usual)
            starts = {"gateway": self._start_gateway, "knowledge": self._start_knowledge}
            await starts.get(self._name, self._start_model)(port)
        self.is_serving = True

    async def _start_knowledge(self, port: int) -> None:
        from dayi_services.knowledge.service import KnowledgeService

        knowledge = KnowledgeService(self._settings)
        self._is_well = knowledge.is_connected
        await self._serve(knowledge, port)
        self._stack.push_async_callback(knowledge.dismiss_followers)
        await self._stack.enter_async_context(running(knowledge.poll(), knowledge.expire()))

    async def _start_trainer(self) -> None:
        from dayi_services.trainer.service import Trainer
        from dayi_services.trainer.webhooks import deliver_handovers

        knowledge = cast(KnowledgeApi, self._stub("knowledge"))
        jobs = (
            Trainer(self._settings, knowledge).run(),
            deliver_handovers(knowledge),
            ModelServer(self._settings).sweep(knowledge),
        )
        await self._stack.enter_async_context(running(*jobs))

    async def _start_model(self, port: int) -> None:
        models = ModelServer(self._settings)
        models.take_networks()
        if self._name != "classifier":  # Without Triton, it still knows stored phrasings.
            self._is_well = models.is_ready
        kind = getattr(import_module(f"dayi_services.{self._name}.service"), f"{self._name.title()}Service")
        others = [cast(ExpertsApi, self._stub("experts"))] if self._name == "summarizer" else []
        servicer = kind(self._settings, self._stub("knowledge"), *others)
        await self._follow(*servicer.followers)
        if warm_up := getattr(servicer, "warm_up", None):
            with suppress(AioRpcError):  # It has logged why, and its other bots should still be answered.
                await warm_up()
        await self._serve(servicer, port)

    async def _start_gateway(self, port: int) -> None:
        from dayi_gateway.app import create_app
        from dayi_gateway.conversations import SharedConversations
        from dayi_gateway.policy import Policy

        stubs = [self._stub(name) for name in Services._fields]
        services = Services(*cast(list[Any], stubs))
        conversations = SharedConversations(services.knowledge)
        policy = Policy(services, self._settings.threshold, shared=conversations)
        await self._stack.enter_async_context(running(conversations.run()))
        await self._follow(*policy.followers)
        with suppress(TimeoutError):
            async with asyncio.timeout(_OTHERS_SECONDS):
                await asyncio.gather(*(stub.channel.channel_ready() for stub in stubs))
        allow_many_sockets()
        app = create_app(policy, services, self._settings, digest_of(self._key))
        await self._stack.enter_async_context(listening(app, self._host, port, _DRAIN_SECONDS))

    async def _follow(self, *followers: Follower) -> None:
        """Returns once they hold the content, however long the knowledge service takes to come."""
        await self._stack.enter_async_context(running(*(follower.follow() for follower in followers)))
        _revision.set_function(lambda: min((follower.revision for follower in followers), default=0))
        while not all(follower.revision for follower in followers):
            await asyncio.sleep(0.05)

    async def _serve(self, servicer: object, port: int) -> None:
        address, folder = address_of(self._host, port), self._settings.tls_folder
        server = serve_grpc(
            {self._name: servicer}, address, digest_of(self._key), folder, self._is_well, _DRAIN_SECONDS
        )
        await self._stack.enter_async_context(server)

    def _stub(self, name: str) -> Stub:
        stub = Stub(name, self._settings, self._key)
        self._stack.push_async_callback(stub.channel.close)
        return stub
