import os
import subprocess
from pathlib import Path

from companion.machine.hotspot import Hotspot, running_hotspot

SCRIPT = Path(__file__).parents[2] / "systemd/hotspot-note"


def test_the_password_is_noted_only_while_the_hotspot_is_up(tmp_path, monkeypatch):
    for name, body in {"nmcli": "echo Table Companion; echo abcd2345", "chgrp": ""}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("COMPANION_HOTSPOT", str(note := tmp_path / "note"))

    def after(connection, event):
        told = {"CONNECTION_ID": connection, "CONNECTION_UUID": "1"}
        subprocess.run([SCRIPT, "wlan0", event], env=os.environ | told, check=True)
        return running_hotspot()

    assert after("Home", "up") is None
    assert after("table-companion-hotspot", "up") == Hotspot("Table Companion", "abcd2345")
    assert note.stat().st_mode & 0o777 == 0o640
    assert after("Cable", "down")
    assert after("table-companion-hotspot", "down") is None
