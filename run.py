#!/usr/bin/env python3
"""Sets up .venv beside this file if need be, and runs a `companion` command or the tests in it.

python3 run.py demo
python3 run.py test
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Table Companion needs Python 3.11 or later; install that and run this with it.")
    command = sys.argv[1:] or ["--help"]
    if command[0] == "test":
        install("test")
        os.chdir(ROOT)
        become("pytest", *(command[1:] or ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]))
    else:
        install("")
        become("companion", *command)


def install(extra: str) -> None:
    """Does nothing, and needs no network, once this pyproject.toml has been installed from here."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'companion'}"
    if stamp.exists() and stamp.read_text() == wanted and Path(PYTHON).exists():
        return
    print("Setting up .venv, which takes a minute the first time.", file=sys.stderr)
    if not succeeds(PYTHON, "-c", "import pip") and not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Couldn't make .venv; on Debian or Ubuntu, install python3-venv and run this again.")
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    if not succeeds(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", project):
        sys.exit("Couldn't install the libraries; check the network and run this again.")
    stamp.write_text(wanted)


def succeeds(*command: str) -> bool:
    try:
        return subprocess.call(command, stdout=sys.stderr) == 0
    except OSError:
        return False


def become(module: str, *args: str) -> None:
    command = [PYTHON, "-m", module, *args]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # so that signals reach the daemon itself


if __name__ == "__main__":
    main()
