"""Reads dates as people and programs write them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property

from dayi_models.text.normalize import fold
from dayi_runtime.errors import invalid, shorten

_DAY_AND_MONTH = re.compile(r"\s*(\d{1,2})[/-](\d{1,2})[/-]\d{2}")
_DOTTED = re.compile(r"\d{1,2}\.\d{1,2}\.")
_SINCE_1970 = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")  # seconds, or milliseconds
_CHINESE = str.maketrans({"年": "-", "月": "-", "日": " ", "号": " ", "时": ":", "点": ":", "分": "", "秒": ""})
_LONGEST = 60


class Dates:
    def __init__(self, all_of_file: Callable[[], Iterable[str]] = tuple) -> None:
        """`all_of_file` gives the file's dates, and is called only to settle one such as 01/02/2024."""
        self._all_of_file = all_of_file

    def read(self, text: str) -> str:
        """As ISO 8601 in UTC. A time without a zone is taken to be in UTC."""
        if not text.strip():
            return ""
        try:
            moment = self._parse(text)
            if moment.tzinfo:
                moment = moment.astimezone(UTC).replace(tzinfo=None)
        except (ValueError, OverflowError) as error:
            raise invalid(f"{shorten(text)} is not a date. Write it as 2024-01-31 or 2024-01-31 16:45.") from error
        return moment.isoformat(timespec="seconds")

    def _parse(self, text: str) -> datetime:
        if match := _SINCE_1970.fullmatch(text):
            return datetime.fromtimestamp(int(match[1]), UTC)
        with suppress(ValueError):
            return datetime.fromisoformat(text)
        if len(text) > _LONGEST or text.isdigit():
            raise ValueError(text)
        from dateutil.parser import parse

        plain = fold(text).translate(_CHINESE).upper()
        day_first = bool(_DOTTED.match(plain))
        if (match := _DAY_AND_MONTH.match(plain)) and int(match[1]) != int(match[2]):
            if self._day_first is None and max(map(int, match.groups())) <= 12:
                raise invalid(f"The date {shorten(text)} may have its day or its month first. Write it as 2024-01-31.")
            day_first = bool(self._day_first)
        return parse(plain, default=datetime(1970, 1, 1), dayfirst=day_first)

    @cached_property
    def _day_first(self) -> bool | None:
        for match in filter(None, map(_DAY_AND_MONTH.match, self._all_of_file())):
            if max(map(int, match.groups())) > 12:
                return int(match[1]) > 12
        return None
