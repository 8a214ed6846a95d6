"""The certificate of the secure address, which the table signs itself.

A browser warns of it once, and again whenever it changes. So it is kept for as long as it is in date, even
if the table's address changes: the one warning covers a name that doesn't match, too.
"""

import logging
import os
import socket
import ssl
import subprocess
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Protocol

from web.errors import CannotListen

log = logging.getLogger(__name__)

_SIGNING = Path(__file__).with_name("signing.py")
_RETRY_S = 3600


class Clock(Protocol):
    def now(self) -> float: ...
    def may_be_behind(self) -> bool: ...


class Certificate:
    def __init__(self, path: Path, names: Callable[[], Collection[str]], clock: Clock) -> None:
        """`path` holds the key too, so that a power cut can't leave half of a new pair."""
        self._path, self._names, self._clock = path, names, clock
        self._retry_at = 0.0
        try:
            self._load()
        except (OSError, ValueError):
            if path.exists():
                log.warning("%s can't be read, so phones will warn of a new certificate.", path.name)
            self._renew()

    def context(self) -> ssl.SSLContext:
        """Asked at each handshake, because a Pi learns the date only after it has started."""
        now = self._clock.now()
        is_early = now < self._starts and not self._clock.may_be_behind()
        if (is_early or now > self._ends) and now >= self._retry_at:
            log.info("The certificate is out of date, so phones will warn of a new one.")
            try:
                self._renew()
            except CannotListen as error:
                log.warning("%s The old one stays in use.", error)
                self._retry_at = now + _RETRY_S
        return self._context

    def _load(self) -> None:
        starts, ends = map(int, self._path.read_bytes().partition(b"\n")[0].split()[2::2])
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._path, password="")  # or it might ask for one on the terminal
        self._context, self._starts, self._ends = context, starts, ends

    def _renew(self) -> None:
        names = [f"{socket.gethostname().partition('.')[0]}.local", "localhost", *self._names()]
        try:
            _write_privately(self._path, _sign(int(self._clock.now()), names))
            self._load()
        except OSError as error:
            remedy = "free some space, or delete what has that name"
            raise CannotListen(f"Can't write {self._path} ({error.strerror}); {remedy}.") from error


def _sign(now: int, names: list[str]) -> bytes:
    signed = subprocess.run([sys.executable, "-P", _SIGNING, str(now), *names], capture_output=True)
    if signed.returncode:
        cause = signed.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotListen(f"Can't make a certificate ({cause}); install Table Companion again.")
    return signed.stdout


def _write_privately(path: Path, content: bytes) -> None:
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
