"""`dayi serve`."""

import asyncio
import gc
import signal
import socket
import webbrowser
from contextlib import AsyncExitStack, suppress
from importlib import import_module
from urllib.parse import quote

from aiohttp import web

from dayi_cli.importing import Import, changed, train_imported
from dayi_cli.output import note
from dayi_cli.wiring import answering, running
from dayi_gateway.app import create_app
from dayi_runtime.auth import KEY_FILE, admin_key
from dayi_runtime.errors import invalid
from dayi_runtime.settings import load_settings
from dayi_services.knowledge.service import KnowledgeService
from dayi_services.trainer.service import Trainer


async def serve(files: Import, host: str, port: int, grpc_port: int | None, open_page: bool) -> None:
    settings = load_settings()
    _check_free(host, port)
    knowledge = KnowledgeService(settings)
    trainer = Trainer(settings, knowledge)
    edited = False
    if files.paths:
        result = await files.send(knowledge)
        note(files.summary(result))
        edited = changed(result)
    # A release that lags only behind edits by hand serves at once, and is replaced in the background.
    await train_imported(trainer, files.bot, only_if_unusable=not edited)

    key = admin_key(settings)
    address = f"[{host}]" if ":" in host else host
    async with AsyncExitStack() as stack:
        services, policy = await stack.enter_async_context(answering(settings, knowledge))
        await policy.reach(files.bot)
        await stack.enter_async_context(running(trainer.follow()))
        if grpc_port:
            from dayi_runtime.grpc_server import serve_grpc

            servicers = {
                import_module(f"dayi.v1.{name}_pb2").DESCRIPTOR.services_by_name[f"{name.title()}Service"]: servicer
                for name, servicer in services._asdict().items()
            }
            await stack.enter_async_context(serve_grpc(servicers, f"{address}:{grpc_port}", key))
        app = create_app(policy, services, key)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=5)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, host, port, backlog=1024).start()
        gc.freeze()  # What start-up made is here to stay, and need not be searched for garbage.

        query = "" if files.bot == "default" else f"?bot={quote(files.bot)}"
        page = f"http://{address}:{runner.addresses[0][1]}/{query}"
        if not settings.admin_key:
            note(f"The admin key is in {settings.home / KEY_FILE}")
        note(f"Chat at {page}")
        if open_page:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page)
        await _until_stopped()


def _check_free(host: str, port: int) -> None:
    """Said now, and not after minutes of training."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        reason = error.strerror.partition(" (")[0] if error.strerror else error
        raise invalid(f"Cannot listen on {host}:{port}: {reason}. Choose another --host or --port.") from error


async def _until_stopped() -> None:
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels the wait.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    await stopped.wait()
