"""gRPC's health service. Unlike the library's, its streams end when the server drains, and so do not hold that up."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from typing import Any

from grpc import StatusCode
from grpc_health.v1.health_pb2 import HealthCheckResponse, HealthListResponse

SERVICE_NAME = "grpc.health.v1.Health"

_SECONDS = 0.25


class Health:
    def __init__(self, services: Collection[str], is_well: Callable[[], bool]) -> None:
        self._services, self._is_well, self._draining = {"", *services}, is_well, asyncio.Event()

    def drain(self) -> None:
        self._draining.set()

    async def Check(self, request: Any, context: Any) -> Any:
        if request.service not in self._services:
            await context.abort(StatusCode.NOT_FOUND)
        return self._status(request.service)

    async def List(self, _request: Any, _context: Any) -> Any:
        return HealthListResponse(statuses={service: self._status(service) for service in self._services})

    async def Watch(self, request: Any, _context: Any) -> AsyncIterator[Any]:
        yield (sent := self._status(request.service))
        while not self._draining.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._draining.wait(), _SECONDS)
            if (status := self._status(request.service)) != sent:
                yield (sent := status)

    def _status(self, service: str) -> Any:
        if service not in self._services:
            return HealthCheckResponse(status="SERVICE_UNKNOWN")
        return HealthCheckResponse(
            status="SERVING" if self._is_well() and not self._draining.is_set() else "NOT_SERVING"
        )
