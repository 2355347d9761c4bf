"""Reads uploads in a child process, so that no file can take the server's memory, hold it up or crash it."""

import faulthandler
import logging
import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil
from grpc import StatusCode

from dayi_runtime import limits
from dayi_runtime.errors import ServiceError, invalid, too_large
from dayi_services.knowledge.reading import Reading, ReadJob, read

MEMORY_BYTES = 1_500 * limits.MEGABYTE
_SECONDS, _SECONDS_A_MEGABYTE = 60, 12  # for the largest upload, less than a call's deadline
_POLL_SECONDS = 0.02
_ADVICE = "Split it, or import it with `dayi import`, which has no such limit."
# Files beside the staging database, through which the two processes talk.
_JOB, _CURRENT, _RESULT, _ERRORS = "job", "current", "result", "errors"

_log = logging.getLogger(__name__)


class _Result(msgspec.Struct):
    reading: Reading | None = None
    code: str = ""
    message: str = ""


def read_apart(job: ReadJob, memory: int = MEMORY_BYTES, seconds: float | None = None) -> Reading:
    """The time allowed grows with the files, unless `seconds` is given."""
    folder = Path(job.staging).parent
    seconds = seconds or _SECONDS + _SECONDS_A_MEGABYTE * sum(one.size for one in job.sources) // limits.MEGABYTE
    (folder / _JOB).write_bytes(pickle.dumps(job))
    (folder / _CURRENT).write_text(", ".join(source.name for source in job.sources[:3]), "utf-8")
    command = [sys.executable, "-P", "-m", __name__, str(folder), str(2 * seconds)]
    with (
        (folder / _ERRORS).open("wb") as errors,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=errors, stderr=errors) as child,
    ):
        try:
            exceeded = _watch(child, memory, seconds)
        finally:
            child.kill()
    name = (folder / _CURRENT).read_text("utf-8", "replace")
    if exceeded:
        raise too_large(f"{name}: Reading it takes more than the limit of {exceeded}. {_ADVICE}")
    if child.returncode:
        _log.warning("%r stopped its reader: %s", name, (folder / _ERRORS).read_text("utf-8", "replace")[-2_000:])
        raise invalid(f"{name}: The file could not be read. It may be damaged, or too large for the server's memory.")
    result = msgspec.json.decode((folder / _RESULT).read_bytes(), type=_Result)
    if not result.reading:
        raise ServiceError(StatusCode[result.code], result.message)
    return result.reading


def _watch(child: subprocess.Popen[bytes], memory: int, seconds: float) -> str:
    """The limit that the child went over, if any. Only Linux could enforce one on memory by itself."""
    deadline = time.monotonic() + seconds
    while child.poll() is None:
        with suppress(psutil.Error):  # It has just ended.
            process = psutil.Process(child.pid)
            # On Windows, a virtual environment's python.exe only starts the real one.
            family = [process, *process.children()] if sys.platform == "win32" else [process]
            if sum(member.memory_info().rss for member in family) > memory:
                return f"{memory // limits.MEGABYTE:,} MB of memory"
        if time.monotonic() > deadline:
            return f"{seconds:g} seconds"
        time.sleep(_POLL_SECONDS)
    return ""


def _main(folder: Path, seconds: float) -> None:
    faulthandler.dump_traceback_later(seconds, exit=True)  # in case the server has been killed
    with suppress(OSError):  # If Linux runs out of memory first, it should end this process and not the server.
        Path("/proc/self/oom_score_adj").write_text("1000")
    job: ReadJob = pickle.loads((folder / _JOB).read_bytes())
    try:
        result = _Result(read(job, lambda name: (folder / _CURRENT).write_text(name, "utf-8")))
    except ServiceError as error:
        result = _Result(code=error.code().name, message=error.details() or "")
    (folder / _RESULT).write_bytes(msgspec.json.encode(result))
    os._exit(0)  # Freeing a large file's objects one by one takes seconds.


if __name__ == "__main__":
    _main(Path(sys.argv[1]), float(sys.argv[2]))
