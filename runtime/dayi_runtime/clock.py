"""The time, as the log and entries' end dates count it."""

import time


def milliseconds() -> int:
    return time.time_ns() // 1_000_000


def today() -> str:
    """In UTC, as 2027-03-31."""
    return time.strftime("%Y-%m-%d", time.gmtime())
