"""The process that trains and converts. It alone imports torch, and its memory goes when it does."""

import os
import sys
import threading

import msgspec

from dayi_models.errors import ModelError
from dayi_services.jobs.messages import Job, Report, SpecialistJob
from dayi_services.jobs.work import do


def main() -> None:
    job: Job = msgspec.json.decode(sys.stdin.buffer.readline(), type=Job)
    threading.Thread(target=_exit_with_parent, args=[_take_stdin()], daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(19 if isinstance(job, SpecialistJob) else 10)  # Answering comes first, and then what an edit needs.
    channel, sys.stdout = sys.stdout.buffer, sys.stderr
    last = Report()

    def send(report: Report) -> None:
        nonlocal last
        if report != last:
            channel.write(msgspec.json.encode(last := report) + b"\n")
            channel.flush()

    try:
        do(job, lambda stage, done: send(Report(stage, round(done, 2))))
    except (ModelError, OSError) as error:
        send(Report(error=str(error)))
        os._exit(1)
    os._exit(0)  # Unloading torch takes half a second.


def _take_stdin() -> int:
    """Moves the pipe elsewhere. On Windows, importing SciPy inspects stdin, and hangs while a thread reads from it."""
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return pipe


def _exit_with_parent(pipe: int) -> None:
    os.read(pipe, 1)  # returns when the pipe closes, even after kill -9
    os._exit(1)


if __name__ == "__main__":
    main()
