"""What Prometheus reads at /metrics."""

from typing import get_args

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, ProcessCollector, generate_latest

from dayi_gateway.messages import Kind


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        seconds = Histogram(
            "dayi_reply_seconds",
            "Time from a question to its reply",
            ["kind"],
            buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
            registry=self._registry,
        )
        self._seconds = {kind: seconds.labels(kind) for kind in get_args(Kind)}

    def observe(self, kind: Kind, seconds: float) -> None:
        self._seconds[kind].observe(seconds)

    async def serve(self, _: web.Request) -> web.Response:
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})
