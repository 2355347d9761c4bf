"""JSON in and out, and the one shape of an error."""

import logging
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from grpc import StatusCode
from grpc.aio import AioRpcError

from dayi_gateway.deadlines import with_body_deadline
from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large

PAGE_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' https: data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_ERRORS = {
    StatusCode.INVALID_ARGUMENT: (400, "invalid_argument"),
    StatusCode.UNAUTHENTICATED: (401, "unauthenticated"),
    StatusCode.PERMISSION_DENIED: (403, "forbidden"),
    StatusCode.NOT_FOUND: (404, "not_found"),
    StatusCode.FAILED_PRECONDITION: (409, "conflict"),
    StatusCode.ABORTED: (412, "stale_etag"),
    StatusCode.OUT_OF_RANGE: (413, "too_large"),
    StatusCode.INTERNAL: (500, "internal"),
    StatusCode.UNAVAILABLE: (503, "unavailable"),
    StatusCode.RESOURCE_EXHAUSTED: (503, "overloaded"),
    StatusCode.DEADLINE_EXCEEDED: (504, "timeout"),
}
_log = logging.getLogger(__name__)


class Problem(msgspec.Struct):
    code: str
    message: str


class Failure(msgspec.Struct):
    error: Problem


def parse[Parsed](data: bytes | str, type: type[Parsed]) -> Parsed:
    try:
        return msgspec.json.decode(data, type=type)
    except msgspec.ValidationError as error:
        raise invalid(f"The JSON is not as expected: {str(error)[:200]}.") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise invalid("The message is not valid JSON in UTF-8.") from error


async def read_body(request: web.Request, limit: int = limits.CHAT_BYTES) -> bytes:
    check_size(request.content_length or 0, limit)
    return await read_all(request.content.readany, limit)  # It may be chunked or compressed, and so be longer.


async def read_all(read: Callable[[], Awaitable[bytes]], limit: int) -> bytes:
    body = bytearray()
    while chunk := await read():
        body += chunk
        check_size(len(body), limit)
    return bytes(body)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise too_large(f"The request is over the limit of {limit // limits.MEGABYTE} MB.")


def json_response(body: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), status=status, content_type="application/json")


def describe(error: Exception) -> tuple[int, Failure]:
    """An HTTP status and a body."""
    if isinstance(error, AioRpcError) and error.code() in _ERRORS:
        (status, code), message = _ERRORS[error.code()], error.details()
    elif isinstance(error, web.HTTPException):
        status, code, message = error.status, error.reason.lower().replace(" ", "_"), error.text
    else:
        _log.error("A request failed.", exc_info=error)
        status, code, message = 500, "internal", "Something went wrong. The server's log says what."
    return status, Failure(Problem(code, message or ""))


@web.middleware
async def errors_as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await with_body_deadline(request, handler)
    except ConnectionError:
        raise  # Nobody is left to tell.
    except Exception as error:
        status, body = describe(error)
        response = json_response(body, status)
        if status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        elif status in (429, 503):
            response.headers["Retry-After"] = "1"
        elif status == 408:
            response.force_close()
        return response
