"""A confirmed move is on the disk."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from tests.benchmarks.kills import kill_repeatedly
from tests.support.process import COMPANION, DaemonProcess


def test_confirmed_moves_survive_kill_9_and_resent_ones_count_once(tmp_path):
    assert kill_repeatedly(tmp_path, kills=3) > 0


@pytest.mark.skipif(
    not shutil.which("strace") and not os.environ.get("CI"), reason="install strace to run this"
)
def test_the_log_is_synced_before_each_reply(tmp_path):
    """A kill leaves the kernel's cache intact and a power cut doesn't, so this watches the system calls."""
    trace = tmp_path / "trace"
    strace = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-y",
        "-o",
        str(trace),
        "-e",
        "pwrite64,fsync,fdatasync,recvfrom,sendto",
    ]
    serve = [*strace, *COMPANION, "serve", "--camera", "none", "--pins", "none"]
    with DaemonProcess(tmp_path / "data", command=serve) as daemon:
        try:
            phone = daemon.client()
            for _ in range(5):
                assert phone.attempt("adjust", {"track": "score", "by": 1}, version=0).status == 200
        finally:
            tracer = daemon.process.pid
            os.kill(int(Path(f"/proc/{tracer}/task/{tracer}/children").read_text()), signal.SIGTERM)
            daemon.process.wait(30)
    moves = [move.partition("reply")[0].split() for move in " ".join(events(trace)).split("request")[1:]]
    assert [(move[0], move[-1]) for move in moves] == [("write", "synced")] * 5


def events(trace):
    syncing = set()
    for line in trace.read_text().splitlines():
        thread = line.split()[0]
        if re.search(r"f(data)?sync\(.*table\.db-wal>", line):
            syncing.add(thread)
        if thread in syncing and line.endswith("= 0"):
            syncing.remove(thread)
            yield "synced"
        elif re.search(r"pwrite64\(.*table\.db-wal>", line):
            yield "write"
        elif "POST /api/actions" in line:
            yield "request"
        elif "HTTP/1.1 200" in line:
            yield "reply"
