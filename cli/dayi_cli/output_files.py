"""Writes a file so that a failure leaves the one before it as it was."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from dayi_runtime.errors import invalid
from dayi_runtime.settings import Settings


@contextmanager
def replacing(file: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """The new one lies beside its place until it is whole, and on the disk."""
    with tempfile.TemporaryDirectory(prefix=".dayi-", dir=file.parent.resolve(strict=True)) as folder:
        (partial := Path(folder, file.name)).touch(mode)
        with partial.open("wb") as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        partial.replace(file)


def check_not_emptied(file: Path, counts: Mapping[str, int], settings: Settings) -> None:
    """A job that runs with the wrong home or bot must not put nothing in place of the last copy."""
    if not any(counts.values()) and file.exists() and file.stat().st_size:
        raise invalid(
            f"There is no content to write, so {file} was left as it is. Is {settings.home} the right DAYI_HOME?"
        )
