"""What the trainer and its worker process say to each other, as lines of JSON."""

import msgspec


class Job(msgspec.Struct):
    entries: list[tuple[str, str, list[str]]]  # id, standard question, phrasings
    model: str
    encoder: str
    folder: str
    previous: str | None  # the folder of a release with the same encoder, whose vectors can be reused


class Report(msgspec.Struct, omit_defaults=True):
    stage: str = ""
    done: float = 0
    error: str = ""
