"""Pages through a query by its key, so that edits between pages skip and repeat nothing."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from sqlalchemy import ColumnElement, Connection, Row, Select

from dayi_runtime.errors import invalid

_DEFAULT_SIZE = 100
_MAX_SIZE = 1_000
_MAX_CHARACTERS = 2_000_000


class PageRequest(Protocol):
    page_size: int
    page_token: str


def page(
    connection: Connection,
    query: Select[Any],
    key: ColumnElement[Any],
    request: PageRequest,
    descending: bool = False,
    keep: Callable[[Row[Any]], bool] | None = None,
    size_of: Callable[[Row[Any]], int] = lambda _: 0,
) -> tuple[Sequence[Row[Any]], str]:
    """The rows, and the next page's token. `size_of` counts the characters of a row that may be long."""
    if request.page_size < 0:
        raise invalid("page_size cannot be negative.")
    size = min(request.page_size or _DEFAULT_SIZE, _MAX_SIZE)
    if request.page_token:
        try:
            last = key.type.python_type(bytes.fromhex(request.page_token).decode())
        except ValueError as error:
            raise invalid("page_token is not one that this list gave.") from error
        query = query.where(key < last if descending else key > last)
    query = query.order_by(key.desc() if descending else key)
    with connection.execute(query.execution_options(yield_per=_MAX_SIZE) if keep else query.limit(size + 1)) as found:
        rows, room = list[Row[Any]](), _MAX_CHARACTERS
        for row in filter(keep, found):
            if len(rows) == size or room < 0:
                return rows, str(rows[-1]._mapping[key]).encode().hex()
            rows.append(row)
            room -= size_of(row)
    return rows, ""
