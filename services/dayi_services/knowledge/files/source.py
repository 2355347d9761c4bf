"""A file to import, which can be read whole or, when it may be larger than memory, line by line."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import BinaryIO, TextIO

from dayi_runtime import limits
from dayi_runtime.errors import invalid, too_large

_LIMIT = f"the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB"


@dataclass(frozen=True)
class Source:
    name: str
    size: int
    open: Callable[[], BinaryIO]
    document_id: str = ""
    companions: tuple[Source, ...] = ()  # other files that are read with it, as one
    columns: str = ""  # as in ImportFilesRequest
    incidental: bool = False  # It came with a folder, so it may be nothing that was meant for Dayi.
    on_disk: bool = False  # Its name is a path on this machine.
    id_scope: str = ""  # sets the ids of an FAQ page apart from those of another page with the same file name

    @classmethod
    def of_bytes(cls, name: str, content: bytes, document_id: str = "") -> Source:
        """It can be pickled, for another process to read."""
        return cls(name, len(content), partial(io.BytesIO, content), document_id)

    @classmethod
    def of_path(cls, path: Path, document_id: str = "", incidental: bool = False) -> Source:
        size = path.stat().st_size
        return cls(str(path), size, lambda: path.open("rb"), document_id, incidental=incidental, on_disk=True)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def check_size(self) -> None:
        if self.size > limits.FILE_BYTES:
            raise too_large(f"{self.name}: The file is over {_LIMIT}.")

    def is_blank(self) -> bool:
        return self.size < limits.MEGABYTE and not self.whole().strip()

    def whole(self) -> bytes:
        self.check_size()
        with self.open() as file:
            return file.read()

    def text(self) -> str:
        with self._decoded(newline="") as file:
            return file.read()

    def lines(self) -> Iterator[str]:
        with self._decoded(newline=None) as file:
            for number, line in enumerate(iter(partial(file.readline, limits.FILE_BYTES), ""), 1):
                if len(line) == limits.FILE_BYTES:
                    raise too_large(f"{self.name}, line {number}: The line is over {_LIMIT}.")
                yield line

    def digest(self) -> str:
        digest = hashlib.sha256()
        for source in (self, *self.companions):
            with source.open() as file:
                while block := file.read(limits.MEGABYTE):
                    digest.update(block)
        return digest.hexdigest()

    @contextmanager
    def _decoded(self, newline: str | None) -> Iterator[TextIO]:
        try:
            with io.TextIOWrapper(self.open(), self._encoding, newline=newline) as file:
                yield file
        except UnicodeError as error:
            message = "The file is not text, is cut short, or mixes encodings. Save it again as UTF-8."
            raise invalid(f"{self.name}: {message}") from error

    @cached_property
    def _encoding(self) -> str:
        if self.size > limits.FILE_BYTES:
            return "utf-8-sig"  # Detection would need it all in memory.
        import chardet

        return chardet.detect(self.whole(), max_bytes=self.size or 1, prefer_superset=True)["encoding"] or "utf-8"
