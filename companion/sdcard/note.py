"""The Pi's note on the card of its address and join code, since a laptop can't read the rest of the card.

companion-address.service runs this as `python -m companion.sdcard.note CONFIG DATA BOOT`.
"""

import re
import socket
import sys
from pathlib import Path
from typing import NamedTuple

from companion.config import load_config
from companion.machine.address import joining_url
from companion.store import db_files
from companion.store.folder import DataFolder
from companion.store.revocations import Revocations

NOTE = "table-companion/address.txt"


class Joining(NamedTuple):
    address: str
    code: str


def local_address(host_name: str, port: int) -> str:
    return f"http://{host_name}.local:{port}/"


def read_note(boot: Path) -> Joining | None:
    """None unless it is whole."""
    if not (boot / NOTE).is_file():
        return None
    text = (boot / NOTE).read_text(encoding="utf-8-sig", errors="replace")
    found = re.match(r"(http://[a-z0-9-]+\.local:\d+/)#code=([A-Z0-9]{4,32})\n", text)
    return Joining(found[1], found[2]) if found else None


def write_note(config: Path, data: Path, boot: Path) -> None:
    name = socket.gethostname().partition(".")[0].lower()
    code = Revocations(DataFolder(data).revocations).join_code
    now = Joining(local_address(name, load_config(config).server.port), code)
    if code and now != read_note(boot):  # the fewer writes to FAT, the fewer that a power cut can spoil
        db_files.write_whole(boot / NOTE, f"{joining_url(*now)}\n".encode())


if __name__ == "__main__":
    write_note(*map(Path, sys.argv[1:]))
