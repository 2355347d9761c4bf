"""Runs one job in a worker process."""

import asyncio
import sys
from pathlib import Path

import msgspec

from dayi_models.progress import Progress
from dayi_runtime.errors import unavailable
from dayi_services.jobs.messages import Job, Report


async def run_job(job: Job, log: Path, progress: Progress) -> None:
    with log.open("wb") as errors:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "dayi_services.jobs.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=errors,
        )
    assert process.stdin and process.stdout
    problem = f"Training stopped unexpectedly. {log} may say why."
    try:
        process.stdin.write(msgspec.json.encode(job) + b"\n")
        async for line in process.stdout:
            report = msgspec.json.decode(line, type=Report)
            if report.error:
                problem = report.error
            else:
                progress(report.stage, report.done)
    finally:
        process.stdin.close()  # which ends the worker, if it is still running
        status = await process.wait()
    if status:
        raise unavailable(problem)
