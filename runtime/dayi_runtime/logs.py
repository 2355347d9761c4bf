"""Logs as one JSON object a line."""

import logging
import traceback
from datetime import UTC, datetime

import msgspec

from dayi_runtime import tracing


class JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            # After its first line, asyncio's message shows the failed task's exception.
            "message": record.getMessage().partition("\n")[0],
            **tracing.headers(),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote a customer, so only its type and its place are kept.
            frames = traceback.extract_tb(error.__traceback__)
            line |= {"error": type(error).__name__, "stack": [f"{one.filename}:{one.lineno}" for one in frames]}
        return msgspec.json.encode(line).decode()


def log_as_json(service: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(service))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
