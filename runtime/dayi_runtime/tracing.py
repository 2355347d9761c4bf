"""OpenTelemetry spans across the hops. Until an endpoint is set, nothing is imported or recorded."""

import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

Kind = Literal["SERVER", "CLIENT"]

_ENDPOINTS = "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"
_OFF = nullcontext()

_tracer: Tracer | None = None


def start(service: str) -> None:
    global _tracer
    if any(map(os.environ.get, _ENDPOINTS)):
        from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor

        name = os.environ.get("OTEL_SERVICE_NAME", service)
        provider = TracerProvider(resource=Resource.create({"service.name": name}))
        provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        _tracer = provider.get_tracer("dayi")


def span(name: str, kind: Kind, caller: Mapping[str, str] | None = None) -> AbstractContextManager[None]:
    """`caller` is the headers or metadata of the request that is being served."""
    return _recorded(_tracer, name, kind, caller) if _tracer else _OFF


def headers() -> dict[str, str]:
    """For a request made within a span."""
    carried: dict[str, str] = {}
    if _tracer:
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        TraceContextTextMapPropagator().inject(carried)
    return carried


@contextmanager
def _recorded(tracer: Tracer, name: str, kind: Kind, caller: Mapping[str, str] | None) -> Iterator[None]:
    from opentelemetry.trace import SpanKind, StatusCode
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    parent = None if caller is None else TraceContextTextMapPropagator().extract(caller)
    # An exception's message may quote a customer, so only its type is kept.
    with tracer.start_as_current_span(
        name, parent, SpanKind[kind], record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield
        except Exception as error:
            current.set_status(StatusCode.ERROR, type(error).__name__)
            raise
