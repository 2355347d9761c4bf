"""What every file reader yields."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

from grpc import StatusCode

from dayi_runtime.errors import ServiceError, shorten
from dayi_services.knowledge.records import Item

Kind_co = TypeVar("Kind_co", bound=Item, covariant=True)

_NAMES_SHOWN = 50


class Found(NamedTuple, Generic[Kind_co]):  # noqa: UP046, since mypy would infer it to be invariant
    record: Kind_co
    place: str  # for messages: "faq.csv, row 7"
    may_repeat: bool = False  # Its id was made from its content, so a file may have it more than once.


class Unrelated(ServiceError):
    """A file with a suffix that many programs use, such as .json, is not one of the exports that Dayi reads."""

    def __init__(self, message: str) -> None:
        super().__init__(StatusCode.INVALID_ARGUMENT, message)


def note_each(notes: list[str], place: str, what: str, names: Sequence[str]) -> None:
    """One note for everything that the same thing happened to."""
    if names:
        more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
        notes.append(f"{place}: {what} ({len(names):,}): {', '.join(map(shorten, names[:_NAMES_SHOWN]))}{more}.")


@contextmanager
def at(place: str) -> Iterator[None]:
    """Puts the place in front of any error's message."""
    try:
        yield
    except ServiceError as error:
        raise ServiceError(error.code(), f"{place}: {error.details()}") from error
