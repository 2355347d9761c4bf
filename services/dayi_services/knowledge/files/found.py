"""What every file reader yields."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.records import Record


class Found(NamedTuple):
    record: Record
    place: str  # for messages: "faq.csv, row 7"


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place in front of any error's message."""
    try:
        yield
    except ServiceError as error:
        raise ServiceError(error.code(), f"{place}: {error.details()}") from error
