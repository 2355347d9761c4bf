"""Calls a service in other processes: with the key and a deadline, on any healthy replica."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import grpc
import msgspec
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode

from dayi_runtime import tls, tracing
from dayi_runtime.addresses import CHANNEL_OPTIONS, resolve
from dayi_runtime.apis import descriptor_of
from dayi_runtime.errors import ServiceError, invalid, unavailable
from dayi_runtime.grpc_server import EXPLAINED
from dayi_runtime.settings import Settings

_SECONDS = 30
# These read whole files, or may first download a model. Chat gives those that it calls a shorter time.
_SLOW = "ImportFiles ExportBot ReadThreadChanges WatchChanges UndoImport DeleteBot"
_SLOW += " ListDuplicates GroupQuestions Compare Summarize Read Find FindSimilar"
_DEADLINES = {"GetConversations": 3, "PutConversations": 3, "Classify": 10, "Match": 10} | dict.fromkeys(
    _SLOW.split(), 900
)
_RETRIES = {
    "maxAttempts": 3,
    "initialBackoff": "0.02s",
    "maxBackoff": "0.2s",
    "backoffMultiplier": 4,
    # A server that stops cancels calls that it has yet to take up.
    "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED"],
}
_OPTIONS = [
    *CHANNEL_OPTIONS,
    ("grpc.dns_min_time_between_resolutions_ms", 2_000),
    # A node that loses power closes nothing.
    ("grpc.keepalive_time_ms", 2_000),
    ("grpc.keepalive_timeout_ms", 2_000),
    ("grpc.http2.ping_timeout_ms", 2_000),
    ("grpc.http2.max_pings_without_data", 0),
]

_log = logging.getLogger(__name__)


class Stub:
    """Has the methods of the service's protocol in `apis`."""

    def __init__(self, name: str, settings: Settings, key: str) -> None:
        self._name, self._signed, self._is_failing = name, ("authorization", f"Bearer {key}"), False
        service, target = descriptor_of(name), _target(name, settings.url_of(name))
        options = [*_OPTIONS, ("grpc.service_config", _service_config(service))]
        if folder := settings.tls_folder:
            self.channel = grpc.aio.secure_channel(target, tls.client_credentials(folder), options + tls.CLIENT_OPTIONS)
        else:
            self.channel = grpc.aio.insecure_channel(target, options)
        for method in service.methods:
            kind = self.channel.unary_stream if method.server_streaming else self.channel.unary_unary
            codecs = (
                GetMessageClass(method.input_type).SerializeToString,
                GetMessageClass(method.output_type).FromString,
            )
            send: Any = kind(f"/{service.full_name}/{method.name}", *codecs)
            timed = partial(send, timeout=_DEADLINES.get(method.name, _SECONDS))
            setattr(self, method.name, partial(self._stream if method.server_streaming else self._call, method, timed))

    async def _call(self, method: MethodDescriptor, send: Any, request: Any) -> Any:
        with self._explained(), tracing.span(method.full_name, "CLIENT"):
            return await send(request, metadata=(self._signed, *tracing.headers().items()))

    async def _stream(self, _: MethodDescriptor, send: Any, request: Any) -> AsyncIterator[Any]:
        call = send(request, metadata=(self._signed, *tracing.headers().items()))
        try:
            with self._explained():
                async for response in call:
                    self._is_failing = False
                    yield response
        finally:
            call.cancel()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """gRPC's own messages name addresses, which are for the log and not for a customer."""
        try:
            yield
            self._is_failing = False
        except grpc.aio.AioRpcError as error:
            if EXPLAINED in dict(iter(error.trailing_metadata() or ())):
                raise ServiceError(error.code(), error.details() or "") from None
            if not self._is_failing:
                self._is_failing = True
                _log.warning("A call to the %s service ended in %s: %s", self._name, error.code().name, error.details())
            if error.code() == StatusCode.DEADLINE_EXCEEDED:
                raise ServiceError(error.code(), f"The {self._name} service took too long.") from None
            raise unavailable(f"The {self._name} service cannot be reached.") from None


def _target(name: str, url: str) -> str:
    if "," not in url:
        return f"dns:///{url}"
    if addresses := [address for address in resolve(url) if not address.startswith("[")]:
        return f"ipv4:{','.join(addresses)}"
    raise invalid(f"DAYI_{name.upper()}_URL: None of these names has an IPv4 address.")


def _service_config(service: ServiceDescriptor) -> str:
    """Only a method whose definition says that it is safe to repeat is retried."""
    safe = [method.name for method in service.methods if method.GetOptions().idempotency_level]
    config = {
        "loadBalancingConfig": [{"round_robin": {}}],
        "healthCheckConfig": {"serviceName": service.full_name},
        "methodConfig": [
            {"name": [{"service": service.full_name, "method": name} for name in safe], "retryPolicy": _RETRIES}
        ],
    }
    return msgspec.json.encode(config).decode()
