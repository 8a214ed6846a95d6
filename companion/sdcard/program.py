"""Packs the checkout that this file is in, for a Pi to install."""

import io
import tarfile
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path

from companion.sdcard.boot_folder import CardError

CHECKOUT = Path(__file__).parents[2]


def read_for_pi(name: str) -> bytes:
    """Git on Windows may have given the scripts line ends that a shell can't read."""
    data = (CHECKOUT / name).read_bytes()
    return data.replace(b"\r\n", b"\n") if name.startswith("systemd/") else data


def packed_program() -> bytes:
    if not (CHECKOUT / "systemd/install").is_file():
        raise CardError("This needs the project's own folder: there, run `python3 run.py sdcard FOLDER`.")
    packed, now = io.BytesIO(), int(time.time())
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=1) as archive:
        for name in _file_names():
            data, entry = read_for_pi(name), tarfile.TarInfo(name)
            # A Pi that reaches no time server sets its clock by this time. Windows keeps no modes to copy.
            entry.size, entry.mtime, entry.mode = len(data), now, 0o755 if data.startswith(b"#!") else 0o644
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


def _file_names() -> Iterator[str]:
    project = tomllib.loads(read_for_pi("pyproject.toml").decode())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    yield from ("pyproject.toml", project["project"]["readme"], *wheel["force-include"])
    for folder in (*wheel["packages"], "systemd"):
        for path in sorted((CHECKOUT / folder).rglob("*")):
            name = path.relative_to(CHECKOUT)
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
                yield name.as_posix()
