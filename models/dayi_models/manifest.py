"""The JSON file that describes a release, and shows whether the release is whole."""

from pathlib import Path
from typing import ClassVar, Self

import msgspec

_FILE = "release.json"


class BaseManifest(msgspec.Struct, kw_only=True):
    FORMAT: ClassVar[int]  # Raise it when old releases must be built again.
    format: int = 0
    sizes: dict[str, int] = {}  # of the other files, by name

    def save(self, folder: Path) -> None:
        """Call it last."""
        self.format, self.sizes = self.FORMAT, {path.name: path.stat().st_size for path in folder.iterdir()}
        (folder / _FILE).write_bytes(msgspec.json.encode(self))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return msgspec.json.decode((folder / _FILE).read_bytes(), type=cls)

    @classmethod
    def is_intact(cls, folder: Path) -> bool:
        try:
            manifest = cls.load(folder)
            return manifest.format == cls.FORMAT and all(
                (folder / name).stat().st_size == size for name, size in manifest.sizes.items()
            )
        except OSError, msgspec.DecodeError:
            return False
