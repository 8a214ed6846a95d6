"""The outcome of one check."""

import subprocess
from dataclasses import dataclass
from typing import Literal

Verdict = Literal["ok", "warn", "fail", "skip"]


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Verdict
    text: str
    """What was found and, unless all is well, what to do."""


def output_of(*command: str) -> str | None:
    """What a system tool prints, whatever its exit status, or None if this machine hasn't got it."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.strip()
