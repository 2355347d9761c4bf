"""Serves servicers over gRPC, behind the admin key, with health and reflection."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from dayi_runtime import limits
from dayi_runtime.auth import check_bearer
from dayi_runtime.errors import ServiceError, invalid

_DRAIN_SECONDS = 2
_OPTIONS = [
    ("grpc.max_receive_message_length", limits.FILE_BYTES + limits.MEGABYTE),
    ("grpc.so_reuseport", 0),  # A port that is taken is an error, not a server to share calls with.
]

Context = grpc.aio.ServicerContext[Any, Any]


@asynccontextmanager
async def serve_grpc(servicers: Mapping[ServiceDescriptor, object], address: str, key: str) -> AsyncIterator[None]:
    """Enter once the servicers are ready to answer: health says SERVING from then until they drain."""
    server = grpc.aio.server(options=_OPTIONS)
    checker = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checker, server)
    for service, servicer in servicers.items():
        handlers = {method.name: _handler(method, getattr(servicer, method.name), key) for method in service.methods}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service.full_name, handlers)])
        await checker.set(service.full_name, health_pb2.HealthCheckResponse.SERVING)
    names = [service.full_name for service in servicers]
    reflection.enable_server_reflection([*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server)
    try:
        server.add_insecure_port(address)
    except RuntimeError as error:
        raise invalid(f"Cannot listen on {address}. Choose another --grpc-port.") from error
    await server.start()
    try:
        yield
    finally:
        await checker.enter_graceful_shutdown()
        await server.stop(_DRAIN_SECONDS)


def _handler(method: MethodDescriptor, call: Callable[[Any], Any], key: str) -> "grpc.RpcMethodHandler[Any, Any]":
    @asynccontextmanager
    async def guarded(context: Context) -> AsyncIterator[None]:
        try:
            metadata: dict[str, Any] = dict(iter(context.invocation_metadata() or ()))
            check_bearer(metadata.get("authorization", ""), key)
            yield
        except ServiceError as error:
            await context.abort(error.code(), error.details() or "")

    async def unary(request: Any, context: Context) -> Any:
        async with guarded(context):
            return await call(request)

    async def stream(request: Any, context: Context) -> AsyncIterator[Any]:
        async with guarded(context):
            async for response in call(request):
                yield response

    codecs = (GetMessageClass(method.input_type).FromString, GetMessageClass(method.output_type).SerializeToString)
    if method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream, *codecs)
    return grpc.unary_unary_rpc_method_handler(unary, *codecs)
