"""Logging that suits both a terminal and journald."""

import logging
import os
import sys

_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3, logging.CRITICAL: 2}


class _ForJournal(logging.Formatter):
    """journald adds the time itself, and takes each line's priority from a prefix."""

    def format(self, record: logging.LogRecord) -> str:
        prefix = f"<{_PRIORITIES.get(record.levelno, 6)}>"
        return "\n".join(prefix + line for line in super().format(record).splitlines())


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    for_terminal = logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S")
    handler.setFormatter(_ForJournal() if is_journal() else for_terminal)
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    # Tornado logs each phone that hangs up or warns of the certificate, and quotes malformed headers.
    logging.getLogger("tornado").setLevel(logging.ERROR)


def is_journal() -> bool:
    """A desktop's terminals inherit the variable, so it must name this very stream."""
    if not (named := os.environ.get("JOURNAL_STREAM")):
        return False
    stream = os.fstat(sys.stderr.fileno())
    return named == f"{stream.st_dev}:{stream.st_ino}"
