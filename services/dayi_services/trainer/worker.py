"""The process that trains. It alone imports torch, and its memory goes when it does."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from dayi_models.errors import ModelError
from dayi_models.faq.content import Entry
from dayi_models.faq.index import Phrasing
from dayi_models.faq.release import load_phrasings
from dayi_services.trainer.job import Job, Report


def main() -> None:
    job = msgspec.json.decode(sys.stdin.buffer.readline(), type=Job)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)  # Answering comes first.
    channel, sys.stdout = sys.stdout.buffer, sys.stderr
    last = Report()

    def send(report: Report) -> None:
        nonlocal last
        if report != last:
            channel.write(msgspec.json.encode(last := report) + b"\n")
            channel.flush()

    from dayi_models.faq.training import build_release

    known: dict[str, Phrasing] = {}
    if job.previous:
        with suppress(Exception):  # It only saves time, and a damaged release may be why this one is made.
            known = load_phrasings(Path(job.previous))
    try:
        entries = [Entry(*fields) for fields in job.entries]
        folder = Path(job.folder)
        build_release(
            entries, job.model, job.encoder, known, folder, lambda stage, done: send(Report(stage, round(done, 2)))
        )
        _flush_to_disk(folder)
    except (ModelError, OSError) as error:
        send(Report(error=str(error)))
        os._exit(1)
    os._exit(0)  # Unloading torch takes half a second.


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the pipe closes, even after kill -9
    os._exit(1)


def _flush_to_disk(folder: Path) -> None:
    for path in folder.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())


if __name__ == "__main__":
    main()
