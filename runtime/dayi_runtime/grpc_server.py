"""Serves servicers over gRPC, behind the admin key, with health and reflection."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode
from grpc_health.v1 import health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import Histogram

from dayi_runtime import health, limits, tls, tracing
from dayi_runtime.apis import descriptor_of
from dayi_runtime.auth import bearer_of, digest_of
from dayi_runtime.errors import invalid

# Trailing metadata on an error whose message is fit to pass on, as gRPC's own are not.
EXPLAINED = "dayi-explained"

_OPTIONS = [
    ("grpc.max_receive_message_length", limits.FILE_BYTES + limits.MEGABYTE),
    ("grpc.so_reuseport", 0),  # A port that is taken is an error, not a server to share calls with.
    ("grpc.http2.min_ping_interval_without_data_ms", 1_000),
    # A client looks up a name again only when a connection ends, and would never find new replicas.
    ("grpc.max_connection_age_ms", 60_000),
]
_NOTICE_SECONDS = 0.2  # for callers to turn to another replica, since stopping cancels a call that is just arriving

Context = grpc.aio.ServicerContext[Any, Any]

_log = logging.getLogger(__name__)
_seconds = Histogram(
    "dayi_call_seconds", "Time to serve a gRPC call", ["method", "code"], buckets=limits.TIMING_BUCKETS
)


@asynccontextmanager
async def serve_grpc(
    servicers: Mapping[str, object],
    address: str,
    key_digest: str,
    tls_folder: Path | None,
    is_well: Callable[[], bool],
    drain_seconds: float,
) -> AsyncIterator[None]:
    """Enter once the servicers, which go by their names in `Services`, can answer. Leaving lets calls finish."""
    names = [descriptor_of(name).full_name for name in servicers]
    server, checker = grpc.aio.server(options=_OPTIONS), health.Health(names, is_well)
    health_pb2_grpc.add_HealthServicer_to_server(checker, server)
    for name, servicer in servicers.items():
        service = descriptor_of(name)
        handlers = {
            method.name: _handler(method, getattr(servicer, method.name), key_digest) for method in service.methods
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, handlers)])
    reflection.enable_server_reflection([*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    try:
        if tls_folder:
            server.add_secure_port(address, tls.server_credentials(tls_folder))
        else:
            server.add_insecure_port(address)
    except RuntimeError as error:
        advice = ", and check the files in DAYI_TLS_FOLDER" if tls_folder else ""
        raise invalid(f"Cannot listen on {address}. Choose another port{advice}.") from error

    await server.start()
    try:
        yield
    finally:
        checker.drain()
        await asyncio.sleep(_NOTICE_SECONDS)
        await server.stop(drain_seconds)


def _handler(method: MethodDescriptor, call: Callable[[Any], Any], key_digest: str) -> grpc.RpcMethodHandler[Any, Any]:
    @asynccontextmanager
    async def guarded(context: Context) -> AsyncIterator[None]:
        metadata: dict[str, Any] = dict(iter(context.invocation_metadata() or ()))
        start, code, message = time.perf_counter(), StatusCode.CANCELLED, ""
        try:
            if not secrets.compare_digest(digest_of(bearer_of(metadata.get("authorization", ""))), key_digest):
                code = StatusCode.UNAUTHENTICATED
                await context.abort(code, "Send the admin key as 'authorization: Bearer KEY'.")
            try:
                with tracing.span(method.full_name, "SERVER", metadata):
                    yield
                code = StatusCode.OK
                return
            except grpc.aio.AioRpcError as error:
                code, message = error.code(), error.details() or ""
            except Exception:
                _log.exception("%s failed.", method.name)
                code, message = StatusCode.INTERNAL, "Something went wrong. The server's log says what."
            await context.abort(code, message, ((EXPLAINED, "1"),))
        finally:
            _seconds.labels(method.name, code.name).observe(time.perf_counter() - start)

    async def unary(request: Any, context: Context) -> Any:
        async with guarded(context):
            return await call(request)

    async def stream(request: Any, context: Context) -> None:
        async with guarded(context):
            async for response in call(request):
                await context.write(response)

    codecs = (GetMessageClass(method.input_type).FromString, GetMessageClass(method.output_type).SerializeToString)
    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream, *codecs)
    return grpc.unary_unary_rpc_method_handler(unary, *codecs)
