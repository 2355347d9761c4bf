"""Zip files, which workbooks and Word documents are too. Nothing is ever unpacked to disk."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large
from dayi_services.knowledge.files.source import Source

MEMBERS = 20_000  # A Dialogflow agent may have 2,000 intents, with a file for each language.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)

_MEMBER_MARK = b"PK\x01\x02"
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # Python unpacks the other methods without a limit.


def open_within_limits(name: str, content: bytes) -> zipfile.ZipFile:
    """Raises one of DAMAGE for a damaged file."""
    if content.count(_MEMBER_MARK) > MEMBERS:  # Counted first, as listing a million takes long.
        raise too_large(f"{name}: It holds over {MEMBERS:,} files.")
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise too_large(f"{name}: It unpacks to over {limits.UNPACKED_BYTES // limits.MEGABYTE} MB.")
    if any(member.compress_type not in _BOUNDED for member in archive.infolist()):
        raise zipfile.BadZipFile("it is packed by an unusual method")
    return archive


def members(source: Source) -> dict[str, Source]:
    """By their paths in the archive."""
    with _explained(source.name):
        archive = open_within_limits(source.name, source.whole())
    paths = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    return {
        path: Source(name := f"{source.name}/{path}", member.file_size, partial(_unpacked, archive, member, name))
        for path, member in sorted(paths.items())
        if path and not path.endswith("/") and not path.startswith("__MACOSX/")
    }


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> BinaryIO:
    if member.file_size > limits.FILE_BYTES:
        raise too_large(f"{name}: The file is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB.")
    with _explained(name), archive.open(member) as file:
        return io.BytesIO(file.read(member.file_size + 1))  # The stated size may be a lie.


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise invalid(f"{name}: The archive is damaged, has a password, or is not a zip file ({error}).") from error
