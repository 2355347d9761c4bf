"""Describes the endpoints in OpenAPI 3.1, from their declarations."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec
from google.protobuf.descriptor import Descriptor, FieldDescriptor

from dayi_gateway.endpoints import Endpoint
from dayi_gateway.responses import Failure

Json = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_PARAMETER = re.compile(r"\{(\w+)(?::[^}]*)?\}")
_SCALARS = {
    FieldDescriptor.CPPTYPE_BOOL: "boolean",
    FieldDescriptor.CPPTYPE_INT32: "integer",
    FieldDescriptor.CPPTYPE_FLOAT: "number",
    FieldDescriptor.CPPTYPE_DOUBLE: "number",
}  # The rest, 64-bit integers too, are strings in JSON.


def describe_api(endpoints: Sequence[Endpoint]) -> Json:
    used = [Failure, *(one.hints.get("body") for one in endpoints), *(one.gives for one in endpoints)]
    structs = [kind for kind in dict.fromkeys(used) if isinstance(kind, type) and issubclass(kind, msgspec.Struct)]
    references, schemas = msgspec.json.schema_components(structs, ref_template=_REFERENCE)
    of_struct = dict(zip(structs, references, strict=True))

    def content(kind: Any) -> Json:
        if isinstance(kind, str):
            return {kind: {}}
        schema = _of_message(kind.DESCRIPTOR, schemas) if hasattr(kind, "DESCRIPTOR") else of_struct.get(kind)
        return {"application/json": {"schema": schema or {"type": "object"}}}

    paths: Json = {}
    for one in endpoints:
        operation: Json = {
            "summary": one.summary,
            "parameters": _parameters(one),
            "security": [{"key": []}] if one.needs == "manage" else [{}, {"key": []}],
            "responses": {
                "200": {"description": "Done", "content": content(one.gives)},
                "default": {"description": "An error", "content": content(Failure)},
            },
        }
        if one.takes_files:
            operation["requestBody"] = {"content": content("application/octet-stream") | content("multipart/form-data")}
        elif "body" in one.hints:
            operation["requestBody"] = {"required": True, "content": content(one.hints["body"])}
        paths.setdefault(_PARAMETER.sub(r"{\1}", one.path), {})[one.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Dayi", "version": version("dayi")},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}},
    }


def _parameters(endpoint: Endpoint) -> list[Json]:
    text = {"type": "string"}
    found = [
        {"name": name, "in": "path", "required": True, "schema": text} for name in _PARAMETER.findall(endpoint.path)
    ]
    if "etag" in endpoint.hints:
        found.append({"name": "If-Match", "in": "header", "schema": text})
    for field in msgspec.structs.fields(endpoint.hints["query"]) if "query" in endpoint.hints else ():
        schema = msgspec.json.schema(field.type)
        found.append({"name": field.encode_name, "in": "query", "required": field.required, "schema": schema})
    return found


def _of_message(message: Descriptor, schemas: Json) -> Json:
    if message.full_name == "google.protobuf.Timestamp":
        return {"type": "string", "format": "date-time"}
    if message.full_name not in schemas:
        properties = {field.name: _of_field(field, schemas) for field in message.fields}
        schemas[message.full_name] = {"title": message.name, "type": "object", "properties": properties}
    return {"$ref": _REFERENCE.format(name=message.full_name)}


def _of_field(field: FieldDescriptor, schemas: Json) -> Json:
    inner: Any = field.message_type
    if inner and inner.GetOptions().map_entry:
        return {"type": "object", "additionalProperties": _of_field(inner.fields_by_name["value"], schemas)}
    one = _of_message(inner, schemas) if inner else {"type": _SCALARS.get(field.cpp_type, "string")}
    return {"type": "array", "items": one} if field.is_repeated else one
