"""Reads an import's files into its staging database. This is all of an import that depends on what a file holds."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from dayi_services.knowledge.files.formats import read_file, with_companions
from dayi_services.knowledge.files.source import Source
from dayi_services.knowledge.staging import Staging


class ReadJob(NamedTuple):
    sources: Sequence[Source]
    unchanged: Mapping[str, str]  # A file need not be read if it still has this fingerprint.
    staging: str  # the path of the database


class FileRead(msgspec.Struct):
    fingerprint: str  # of its bytes, and of what its columns were said to hold
    digest: str = ""  # of its items. Empty when it was not read.
    counts: dict[str, int] = msgspec.field(default_factory=dict)


class Reading(msgspec.Struct):
    files: dict[str, FileRead]
    notes: list[str]


type Reader = Callable[[ReadJob], Reading]


def read(job: ReadJob, starting: Callable[[str], object] = str) -> Reading:
    """`starting` is told each file's name."""
    reading = Reading({}, [])
    with Staging.open(job.staging) as staging:
        for source in with_companions(job.sources):
            starting(source.name)
            file = reading.files[source.name] = FileRead(f"{source.columns} {source.digest()}".lstrip())
            if file.fingerprint != job.unchanged.get(source.name):
                file.digest, file.counts = staging.add(source.name, read_file(source, reading.notes))
    return reading
