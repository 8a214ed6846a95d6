"""The daemon as a process of its own, started by its command."""

import re
import subprocess
import sys

from tests.support.daemon import CODE, Client

COMPANION = [sys.executable, "-m", "companion"]


class DaemonProcess:
    """Serving when it is built. Leaving a `with` stops it."""

    def __init__(self, data, *options, command=None, **popen):
        command = command or [*COMPANION, "serve", "--camera", "none", "--pins", "none"]
        where = ["--host", "127.0.0.1", "--port", "0", "--data", str(data), "--join-code", CODE]
        self.process = subprocess.Popen(
            [*command, *where, *options], stdout=subprocess.PIPE, text=True, **popen
        )
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if line.startswith("Join code"):
                break
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.greeting)
        if not found:
            self.stop()
            raise AssertionError(f"the daemon didn't start: {self.greeting}")
        self.port = int(found[1])

    def client(self, token=None):
        return Client(self.port, token) if token else Client(self.port).join()

    def stop(self):
        if self.process.stdout.closed:
            return self.process.returncode
        self.process.terminate()
        self.process.communicate(timeout=30)
        return self.process.returncode

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
