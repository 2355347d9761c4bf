"""`dayi serve`."""

import asyncio
import webbrowser
from contextlib import AsyncExitStack
from urllib.parse import quote

from dayi_cli.importing import Import, changed, train_imported
from dayi_cli.lifecycle import address_of, allow_many_sockets, check_free, listening, running, until_stopped
from dayi_cli.model_server import ModelServer
from dayi_cli.output import note
from dayi_cli.wiring import answering
from dayi_gateway.app import create_app
from dayi_runtime import tracing
from dayi_runtime.auth import admin_digest, make_admin_key
from dayi_services.knowledge.service import KnowledgeService
from dayi_services.knowledge.staging import ConflictError
from dayi_services.trainer.content import read_changes
from dayi_services.trainer.service import Trainer
from dayi_services.trainer.webhooks import deliver_handovers

_DRAIN_SECONDS = 3


async def serve(files: Import, host: str, port: int, grpc_port: int | None, open_page: bool) -> None:
    settings = files.settings()
    check_free(host, port)
    knowledge = KnowledgeService(settings)
    trainer = Trainer(settings, knowledge)
    edited = bool(files.paths) and await _import(files, knowledge)
    # A release that lags only behind edits by hand serves at once, and is replaced in the background.
    await train_imported(trainer, files.bot, only_if_unusable=not edited)

    models = ModelServer(settings)
    models.take_networks()
    tracing.start("dayi")
    allow_many_sockets()
    async with AsyncExitStack() as stack:
        services, policy = await stack.enter_async_context(answering(settings, knowledge))
        await policy.reach(files.bot)
        jobs = trainer.run(), deliver_handovers(knowledge), models.sweep(knowledge), knowledge.expire()
        await stack.enter_async_context(running(*jobs))
        made = "" if admin_digest(settings) else make_admin_key(settings)
        key = admin_digest(settings)
        if grpc_port:
            from dayi_runtime.grpc_server import serve_grpc

            address, folder = address_of(host, grpc_port), settings.tls_folder
            await stack.enter_async_context(
                serve_grpc(services._asdict(), address, key, folder, knowledge.is_connected, _DRAIN_SECONDS)
            )
        port = await stack.enter_async_context(
            listening(create_app(policy, services, settings, key), host, port, _DRAIN_SECONDS)
        )

        query = "" if files.bot == "default" else f"?bot={quote(files.bot)}"
        site = f"http://{address_of(host, port)}"
        page = f"{site}/{query}"
        if made:
            note(f"The admin key is {made}. It is shown only this once, and `dayi key` makes another.")
        note(f"Manage it at {site}/console" + (f"#key={made}" if made else ""))
        note(f"Chat at {page}")
        if open_page:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page)
        await until_stopped()


async def _import(files: Import, knowledge: KnowledgeService) -> bool:
    """Whether the bot changed. A conflict needs its owner, and customers should not wait for them."""
    try:
        result = await files.send(knowledge)
    except ConflictError as conflict:
        changes = await read_changes(knowledge, bot=files.bot, count_only=True)
        if not any(bot.changes or bot.other_parts for bot in changes.bots):
            raise
        note(f"Warning: Nothing was imported, and bot '{files.bot}' is served as it was.\n{conflict.details()}")
        return False
    note(files.summary(result))
    return changed(result)
