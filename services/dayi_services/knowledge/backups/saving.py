"""Writes a backup, from one moment of a database that may be in use."""

import tempfile
from collections import Counter
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection, exc

from dayi_runtime.errors import unavailable
from dayi_runtime.settings import Settings
from dayi_services.knowledge.backups import ADMIN_DIGEST, DATABASE
from dayi_services.knowledge.backups.copying import copy_tables, count_content, sqlite_file
from dayi_services.knowledge.database import reason_of_failure


def save(settings: Settings, source: Connection, output: BinaryIO, scratch: Path) -> Counter[str]:
    """`scratch` is a folder with room for the database. Returns how much of each part there is."""
    with tempfile.TemporaryDirectory(prefix=".dayi-", dir=scratch) as folder:
        try:
            with sqlite_file(copy := Path(folder, DATABASE)) as target:
                copy_tables(source, target)
                counts = count_content(target)
        except exc.DBAPIError as error:
            raise unavailable(f"The backup cannot be made: {reason_of_failure(error)}.") from error
        with ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(copy, DATABASE)
            if settings.admin_digest_file.exists():
                archive.write(settings.admin_digest_file, ADMIN_DIGEST)
    return counts
