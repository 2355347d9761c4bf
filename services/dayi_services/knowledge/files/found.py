"""What every file reader yields."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

from dayi_runtime.errors import ServiceError
from dayi_services.knowledge.records import Item

Kind_co = TypeVar("Kind_co", bound=Item, covariant=True)


class Found(NamedTuple, Generic[Kind_co]):
    record: Kind_co
    place: str  # for messages: "faq.csv, row 7"
    may_repeat: bool = False  # Its id was made from its content, so a file may have it more than once.


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place in front of any error's message."""
    try:
        yield
    except ServiceError as error:
        raise ServiceError(error.code(), f"{place}: {error.details()}") from error
