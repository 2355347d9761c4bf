"""Unloads the models of releases that no longer answer."""

import asyncio
import logging
from contextlib import suppress

from grpc.aio import AioRpcError

from dayi.v1.knowledge_pb2 import ListReleasesRequest
from dayi_runtime.apis import KnowledgeApi
from dayi_services.triton.replicas import Replicas
from dayi_services.triton.repository import Repository

_SECONDS = 5

_log = logging.getLogger(__name__)


async def sweep(knowledge: KnowledgeApi, repository: Repository, replicas: Replicas) -> None:
    idle: set[str] = set()
    while True:
        await asyncio.sleep(_SECONDS)
        with suppress(AioRpcError, OSError):
            models = await asyncio.to_thread(repository.released)
            answering = {release.id for release in (await knowledge.ListReleases(ListReleasesRequest())).releases}
            before, idle = idle, {model for model, release in models.items() if release not in answering}
            for model in idle & before:
                await asyncio.to_thread(_clear_away, model, repository, replicas)


def _clear_away(model: str, repository: Repository, replicas: Replicas) -> None:
    if not replicas.has_run(model, _SECONDS):  # A service keeps to it until the new one has loaded.
        with repository.lock(model):
            replicas.unload(model)
            repository.remove(model)
        _log.info("%s is unloaded.", model)
