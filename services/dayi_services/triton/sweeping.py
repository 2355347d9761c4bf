"""Unloads the models of releases that no longer answer."""

import asyncio
import logging
from contextlib import suppress

from grpc.aio import AioRpcError

from dayi.v1.knowledge_pb2 import ListReleasesRequest
from dayi_runtime.apis import KnowledgeApi
from dayi_services.triton.replicas import Replicas
from dayi_services.triton.repository import Repository

_SECONDS = 5  # Services have at least this long to move on. One that is later loads its model again.

_log = logging.getLogger(__name__)


async def sweep(knowledge: KnowledgeApi, repository: Repository, replicas: Replicas) -> None:
    idle: set[str] = set()
    while True:
        await asyncio.sleep(_SECONDS)
        with suppress(AioRpcError):
            models = await asyncio.to_thread(repository.released)
            answering = {release.id for release in (await knowledge.ListReleases(ListReleasesRequest())).releases}
            before, idle = idle, {model for model, release in models.items() if release not in answering}
            for model in idle & before:
                await asyncio.to_thread(repository.remove, model)
                await asyncio.to_thread(replicas.unload, model)
                _log.info("%s is unloaded.", model)
