"""A protobuf message as plain data."""

from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message


def as_dict(message: Message) -> dict[str, Any]:
    """With its empty fields too, under the names that the .proto file gives them."""
    return MessageToDict(message, always_print_fields_with_no_presence=True, preserving_proto_field_name=True)
