"""What the endpoints that are views of gRPC methods share."""

from typing import Any

import msgspec
from aiohttp import web
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from dayi.v1.document_pb2 import Document
from dayi.v1.entry_pb2 import Entry
from dayi.v1.thread_pb2 import Thread
from dayi_gateway.responses import json_response
from dayi_runtime.errors import invalid


def query(request: web.Request, name: str, default: Any) -> Any:
    try:
        value = msgspec.convert(request.query.get(name, default), type(default), strict=False)
    except msgspec.ValidationError as error:
        raise invalid(f"{name}: {error}.") from error
    return max(-1, min(value, 2**31 - 1)) if type(value) is int else value  # what a request's field can hold


def paged(request: web.Request) -> dict[str, Any]:
    paging = {"page_size": query(request, "page_size", 0), "page_token": query(request, "page_token", "")}
    return {**request.match_info, **paging}


def if_match(request: web.Request) -> str:
    return request.headers.get("If-Match", "").strip('"*')


def id_of(request: web.Request, in_body: str) -> str:
    if in_body not in ("", request.match_info["id"]):
        raise invalid("The id in the body is not the one in the path.")
    return request.match_info["id"]


def fields(message: Message) -> dict[str, Any]:
    return MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)


def view(message: Message) -> web.Response:
    return json_response(fields(message))


def item_view(item: Entry | Document | Thread) -> web.Response:
    response = view(item)
    response.etag = item.etag
    return response
