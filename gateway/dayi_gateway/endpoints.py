"""Declares an HTTP endpoint once. Its route, its parsing, its guard and its OpenAPI description all follow.

A handler names what it needs: `bot` and `id` from the path, `body` and `query` as the structs that it annotates them
with, `etag` from If-Match, `caller`, and `request`. It returns a protobuf message, a struct, nothing, or a response.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

import msgspec
from aiohttp import web
from google.protobuf.message import Message

from dayi_gateway.access import Access, Caller
from dayi_gateway.responses import check_size, json_response, parse, read_body
from dayi_runtime import limits
from dayi_runtime.errors import invalid
from dayi_runtime.messages import as_dict

Needs = Literal["chat", "manage"]

Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class Paging(msgspec.Struct):
    page_size: Count = 0
    page_token: str = ""


class Endpoint(NamedTuple):
    method: str
    path: str
    needs: Needs
    gives: Any  # its response's type, or a content type
    takes_files: bool
    hints: dict[str, Any]
    summary: str


def endpoint[Function: Callable[..., Awaitable[Any]]](
    method: str, path: str, needs: Needs = "manage", gives: Any = None, takes_files: bool = False
) -> Callable[[Function], Function]:
    """`gives` is for a handler that makes its own response."""

    def declare(function: Function) -> Function:
        hints = get_type_hints(function, include_extras=True)
        returned, summary = hints.pop("return"), inspect.getdoc(function) or ""
        vars(function)["endpoint"] = Endpoint(method, path, needs, gives or returned, takes_files, hints, summary)
        return function

    return declare


def endpoints_of(group: object) -> Iterator[tuple[Endpoint, Callable[..., Awaitable[Any]]]]:
    for name, function in vars(type(group)).items():
        if declared := getattr(function, "endpoint", None):
            yield declared, getattr(group, name)


def route(declared: Endpoint, handler: Callable[..., Awaitable[Any]], access: Access) -> web.RouteDef:
    hints, admit = declared.hints, access.manager if declared.needs == "manage" else access.chatter
    most_bytes = limits.MESSAGE_BYTES if declared.needs == "manage" else limits.CHAT_BYTES

    async def serve(request: web.Request) -> web.StreamResponse:
        caller: Caller = admit(request, request.match_info.get("bot"))
        known: dict[str, Any] = {"request": request, "caller": caller, **request.match_info}
        if "etag" in hints:
            known["etag"] = request.headers.get("If-Match", "").strip('"*')
        if "query" in hints:
            known["query"] = query_of(request, hints["query"])
        if "body" in hints:
            known["body"] = parse(await read_body(request, most_bytes), hints["body"])
        elif declared.takes_files:
            check_size(request.content_length or 0, limits.FILE_BYTES)
        return _response(await handler(**{name: known[name] for name in hints}))

    return web.route(declared.method, declared.path, serve)


def query_of(request: web.Request, type: Any) -> Any:
    try:
        return msgspec.convert(dict(request.query), type, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(f"The query is not as expected: {str(error)[:200]}.") from error


def fields(given: Message | msgspec.Struct) -> dict[str, Any]:
    return as_dict(given) if isinstance(given, Message) else msgspec.structs.asdict(given)


def same_id(in_path: str, in_body: str) -> str:
    if in_body not in ("", in_path):
        raise invalid("The id in the body is not the one in the path.")
    return in_path


def _response(result: object) -> web.StreamResponse:
    if isinstance(result, web.StreamResponse):
        return result
    response = json_response(fields(result) if isinstance(result, Message) else {} if result is None else result)
    if etag := getattr(result, "etag", None):
        response.etag = etag
    return response
