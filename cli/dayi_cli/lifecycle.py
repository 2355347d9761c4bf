"""What every server does from its start to its drain."""

import asyncio
import gc
import signal
import socket
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from dayi_runtime.errors import invalid

if TYPE_CHECKING:
    from aiohttp import web


@asynccontextmanager
async def running(*jobs: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Runs endless jobs beside the block. If one fails, so does the block."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        yield
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def listening(app: web.Application, host: str, port: int, drain_seconds: float) -> AsyncIterator[int]:
    """Yields the port."""
    from aiohttp import web

    runner = web.AppRunner(app, access_log=None, shutdown_timeout=drain_seconds)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port, backlog=4096).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def address_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def check_free(host: str, port: int) -> None:
    """Said now, and not after minutes of training."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        reason = error.strerror.partition(" (")[0] if error.strerror else error
        raise invalid(f"Cannot listen on {host}:{port}: {reason}. Choose another --host or --port.") from error


def allow_many_sockets() -> None:
    """A process starts with leave to open about a thousand."""
    with suppress(ImportError, ValueError):  # Windows has no such limit, and macOS refuses its own maximum.
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def until_stopped() -> None:
    gc.freeze()  # What start-up made is here to stay, and need not be searched for garbage.
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels the wait.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    await stopped.wait()
