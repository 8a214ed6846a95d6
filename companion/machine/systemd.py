"""Tells systemd that the daemon is ready and still alive, and asks it to switch the Pi off."""

import logging
import os
import socket
import ssl
import subprocess
import threading
from collections.abc import Callable, Mapping
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path

log = logging.getLogger(__name__)

Probe = Callable[[], bool]
PROBE_TIMEOUT = 10.0


class Watchdog:
    """Says READY, then feeds systemd's watchdog only while every probe answers. Idle outside systemd.

    A probe that hangs also stops the feeding, so that systemd restarts a daemon that is stuck.
    """

    def __init__(self, probes: Mapping[str, Probe], environ: Mapping[str, str] = os.environ) -> None:
        self._probes = probes
        self._address = environ.get("NOTIFY_SOCKET")
        is_ours = environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        # A quarter, not the usual half, so that one slow probe on a busy Pi restarts nothing.
        self._period = int(environ.get("WATCHDOG_USEC", 0)) / 4e6 if is_ours else 0
        self._stopping = threading.Event()

    def start(self) -> None:
        self._notify("READY=1")
        if self._address and self._period:
            threading.Thread(target=self._run, name="watchdog", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._notify("STOPPING=1")

    def feed(self) -> None:
        silent = [name for name, probe in self._probes.items() if not probe()]
        if self._stopping.is_set():
            return
        if silent:
            log.error("No answer from %s. If that lasts, systemd restarts the daemon.", " or ".join(silent))
        else:
            self._notify("WATCHDOG=1")

    def _run(self) -> None:
        while not self._stopping.wait(self._period):
            self.feed()

    def _notify(self, message: str) -> None:
        if not self._address:
            return
        address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message.encode(), address)
        except OSError as error:
            log.warning("systemd could not be told %s: %s.", message, error)


def web_answers(host: str, port: int, *, secure: bool = False) -> bool:
    """Whether a real request to the server bound at this address gets through its thread pool."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host.strip("[]"), host.strip("[]"))
    connection = HTTPConnection(host, port, timeout=PROBE_TIMEOUT)
    if secure:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # nothing private is sent
        connection = HTTPSConnection(host, port, timeout=PROBE_TIMEOUT, context=tls)
    try:
        connection.request("GET", "/api/health", headers={"Host": "localhost"})
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


def power_off(environ: Mapping[str, str] = os.environ) -> bool:
    """Ask for a clean shutdown. Returns whether the request was taken."""
    try:
        if request := environ.get("COMPANION_POWER_OFF"):
            Path(request).touch()  # companion-power-off.path is watching
        else:
            subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, timeout=10)
    except (OSError, subprocess.SubprocessError) as error:
        log.error("The Pi could not be switched off: %s.", error)
        return False
    return True
