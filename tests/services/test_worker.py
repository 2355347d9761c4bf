import subprocess
import sys

import msgspec

from dayi_services.jobs.messages import EncoderJob

# The real worker, with a job that reports what a library would find on stdin, and then never ends.
WORKER = """
import os, threading
from dayi_services.jobs import worker

def do(job, report):
    report(f"stdin is empty: {os.path.sameopenfile(0, os.open(os.devnull, os.O_RDONLY))}", 0)
    threading.Event().wait()

worker.do = do
worker.main()
"""


def test_a_worker_leaves_stdin_free_and_still_ends_with_its_parent():
    with subprocess.Popen([sys.executable, "-c", WORKER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdin.write(msgspec.json.encode(EncoderJob("")) + b"\n")
        worker.stdin.flush()
        assert b"stdin is empty: True" in worker.stdout.readline()
        worker.stdin.close()
        assert worker.wait(30) == 1
