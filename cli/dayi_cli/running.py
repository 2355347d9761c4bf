"""Runs a command, and turns what went wrong into one message."""

import asyncio
import io
import logging
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from dayi_models.errors import ModelError
from dayi_runtime.errors import ServiceError, reason_of


def run(command: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        start = asyncio.run
    else:
        from uvloop import run as start
    with explained():
        start(command)


@contextmanager
def explained() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show Chinese.
    logging.basicConfig(format="%(message)s")
    for package in ("dayi_cli", "dayi_services"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        yield
    except* (ServiceError, ModelError, OSError) as errors:
        error: BaseException = errors
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        print(f"Error: {reason_of(error)}", file=sys.stderr)
        raise SystemExit(1) from None
