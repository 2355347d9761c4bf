"""Whole numbers for entries, which is how Azure and QnA Maker name them."""

import zlib

_OWN = 1_000_000_000  # An id under this that is a number keeps it. The rest are given one above, from their text.


def number_of(id: str) -> int:
    if id.isascii() and id.isdigit() and len(id) < 10 and str(int(id)) == id:
        return int(id)
    return _OWN + zlib.crc32(id.encode()) % (2**31 - _OWN)
