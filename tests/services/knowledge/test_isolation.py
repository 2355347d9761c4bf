"""An upload is read by a process of its own, under limits."""

import os
from functools import partial

import psutil
import pytest
from grpc import StatusCode

from dayi.v1 import knowledge_pb2 as pb
from dayi_runtime.errors import ServiceError
from dayi_runtime.limits import MEGABYTE
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.importing import import_files
from dayi_services.knowledge.isolation import read_apart
from services.knowledge.owner import Owner, sheet

GOOD = Source.of_bytes("good.csv", sheet(("a", "When?", "Now")).encode())


@pytest.mark.parametrize(
    ("source", "limit", "code", "message"),
    [
        # Each pair of brackets becomes a list.
        (
            Source.of_bytes("big.jsonl", b'{"question": "Q", "x": [' + b"[]," * 5_000_000 + b"[]]}"),
            {"memory": 200 * MEGABYTE},
            StatusCode.OUT_OF_RANGE,
            "big.jsonl: Reading it takes more than the limit of 200 MB of memory",
        ),
        (Source.of_bytes("slow.md", b"Text."), {"seconds": 0.01}, StatusCode.OUT_OF_RANGE, "limit of 0.01 seconds"),
        (Source("crash.md", 1, partial(os._exit, 9)), {}, StatusCode.INVALID_ARGUMENT, "crash.md: The file could not"),
        (Source.of_bytes("bad.pdf", b"No."), {}, StatusCode.INVALID_ARGUMENT, "bad.pdf: .*PDF"),
    ],
    ids=["memory", "time", "crash", "refusal"],
)
def test_a_file_that_cannot_be_read_is_refused_by_name_and_leaves_nothing(tmp_path, source, limit, code, message):
    owner, children = Owner.at(tmp_path), psutil.Process().children()
    with pytest.raises(ServiceError, match=message) as refusal:
        import_files(owner.database, pb.ImportFilesRequest(bot="default"), [GOOD, source], partial(read_apart, **limit))
    assert (refusal.value.code(), owner.items()) == (code, {})
    assert set(psutil.Process().children()) <= set(children)
