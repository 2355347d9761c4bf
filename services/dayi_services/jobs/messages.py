"""What a service and its worker process say to each other, as lines of JSON."""

import msgspec


class ReleaseJob(msgspec.Struct, tag=True, kw_only=True):
    encoder: str
    folder: str = ""
    previous: str | None = None  # the folder of a release with the same encoder, whose vectors can be reused


class EntriesJob(ReleaseJob):
    entries: list[tuple[str, str, list[str]]]  # id, standard question, phrasings
    model: str


class SpecialistJob(ReleaseJob):
    entries: list[tuple[str, str, list[str]]]
    answers: dict[str, str]  # by id
    quick: str  # the folder of their release


class DocumentsJob(ReleaseJob):
    passages: list[tuple[str, str]]  # heading, text
    rerankers: list[str]


class ThreadsJob(ReleaseJob):
    outlines: str  # a file of ReadThreadChanges responses
    pairs: list[tuple[str, str, bool]]
    pairs_revision: int


class EncoderJob(msgspec.Struct, tag=True):
    """Downloads an encoder and converts it."""

    encoder: str


class ReaderJob(msgspec.Struct, tag=True):
    """Downloads a reader and converts it."""

    reader: str


class RerankerJob(msgspec.Struct, tag=True):
    """Downloads a cross-encoder and converts it."""

    reranker: str


Job = EntriesJob | SpecialistJob | DocumentsJob | ThreadsJob | EncoderJob | ReaderJob | RerankerJob


class Report(msgspec.Struct, omit_defaults=True):
    stage: str = ""
    done: float = 0
    error: str = ""
