"""Checks of the board, its power, its storage and its network."""

import errno
import os
import platform
import re
import shutil
import socket
import tempfile
from pathlib import Path

from companion.config import ServerSettings
from companion.doctor.finding import Finding, Verdict, output_of
from companion.engine import CompanionError
from companion.machine.systemd import web_answers
from companion.store import db_files
from companion.store.folder import DataFolder
from hardware.board import pi_model
from web.local_name import local_name

LOW_SPACE, NO_SPACE = 500_000_000, 50_000_000
SUPPLY = "use the official power supply, and a short, thick cable"
# Bits of `vcgencmd get_throttled`.
LOW_NOW, LOW_EARLIER, HOT_NOW = 0x1, 0x10000, 0xE


def check_board(root: Path = Path("/")) -> Finding:
    python = f"Python {platform.python_version()}"
    if (model := pi_model(root)) is None:
        return Finding(
            "board", "ok", f"Not a Raspberry Pi: {platform.system()} on {platform.machine()}, {python}."
        )
    if re.search(r"Pi (Zero(?! 2)|Model|2 )", model):
        return Finding("board", "warn", f"A {model} reads dice very slowly: use a Zero 2 W, 3, 4 or 5.")
    return Finding("board", "ok", f"{model}, {python}.")


def check_power(root: Path = Path("/")) -> Finding:
    if pi_model(root) is None:
        return Finding("power", "skip", "Only a Raspberry Pi reports its voltage.")
    if (flags := _throttle_flags(root)) is None:
        return Finding("power", "skip", "The voltage can't be read: run this with sudo.")
    if flags & LOW_NOW:
        return Finding("power", "fail", f"The voltage is too low, which can corrupt the card: {SUPPLY}.")
    if flags & LOW_EARLIER:
        return Finding("power", "warn", f"The voltage has dipped since the Pi started: {SUPPLY}.")
    if flags & HOT_NOW:
        return Finding("power", "warn", "The Pi is slowing down to stay cool: give it air or a heat sink.")
    return Finding("power", "ok", "No under-voltage.")


def _throttle_flags(root: Path) -> int | None:
    if found := re.search(r"throttled=(0x[0-9a-f]+)", output_of("vcgencmd", "get_throttled") or ""):
        return int(found[1], 16)
    for alarm in root.glob("sys/class/hwmon/*/in0_lcrit_alarm"):
        if alarm.with_name("name").read_text().strip() == "rpi_volt":
            return LOW_NOW if alarm.read_text().strip() == "1" else 0
    return None


def check_storage(data: Path) -> Finding:
    """Looks without changing anything: a folder that isn't there yet is not made."""
    nearest = next(it for it in (data.absolute(), *data.absolute().parents) if os.path.lexists(it))
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        remedy = "make it writable, or choose another with --data"
        return Finding("storage", "fail", f"Can't write to {data} ({error.strerror}): {remedy}.")
    file = DataFolder(data).database
    try:
        if file.exists() and not db_files.is_sound(file):
            remedy = "the next start restores the newest backup; if it happens again, replace the card"
            return Finding("storage", "fail", f"The database in {data} is damaged: {remedy}.")
    except CompanionError as error:
        return Finding("storage", "fail", str(error))
    free = shutil.disk_usage(nearest).free
    if free < LOW_SPACE:
        remedy = "free some space, or lower pictures_mb under [storage]"
        verdict: Verdict = "fail" if free < NO_SPACE else "warn"
        return Finding("storage", verdict, f"Only {free / 1e6:.0f} MB is free for {data}: {remedy}.")
    return Finding("storage", "ok", f"{free / 1e9:.1f} GB free for {data}.")


def check_network(server: ServerSettings, address: str) -> Finding:
    """`address` is the one that the table would give to phones."""
    if problem := _port_problem(server.host, server.port):
        return Finding("network", "fail", problem)
    if server.host.strip("[]") in ("localhost", "127.0.0.1", "::1"):
        remedy = "remove host under [server]"
        return Finding("network", "warn", f"Phones can't reach a table that serves {server.host}: {remedy}.")
    if _is_radio_off() and ("//127." in address or _has_hotspot()):
        remedy = "sudo nmcli radio wifi on, or run the installer with --country GB, or your own"
        return Finding("network", "warn", f"Wi-Fi is switched off, so no hotspot can start either: {remedy}.")
    if "//127." in address:
        remedy = "join a Wi-Fi network, plug in a cable, or run the installer with --hotspot"
        return Finding("network", "warn", f"There is no network for phones to join: {remedy}.")
    if server.https_port and (problem := _port_problem(server.host, server.https_port, secure=True)):
        return Finding("network", "warn", f"Phones find the table at {address} but not over HTTPS. {problem}")
    where = f"Phones find the table at {address}"
    if name := local_name():
        return Finding("network", "ok", f"{where} or http://{name}:{server.port}/")
    if pi_model():
        remedy = "sudo systemctl start avahi-daemon"
        return Finding("network", "warn", f"{where} but by no .local name: {remedy}.")
    return Finding("network", "ok", where)


def _is_radio_off() -> bool:
    return output_of("nmcli", "--terse", "radio", "wifi") == "disabled"  # terse, or it is translated


def _has_hotspot() -> bool:
    return bool(output_of("nmcli", "--terse", "connection", "show", "table-companion-hotspot"))


def _port_problem(host: str, port: int, *, secure: bool = False) -> str | None:
    host, key = host.strip("[]"), "secure_port" if secure else "port"
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            return f"Can't serve at {host}, {key} {port} ({error.strerror}): change them under [server]."
        if not web_answers(host, port, secure=secure):
            return f"Another program has port {port}: stop it, or change {key} under [server]."
    return None
