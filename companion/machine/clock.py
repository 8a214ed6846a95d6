"""The date with which plays are stamped."""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

from hardware.board import pi_model

_SYNCED = "run/systemd/timesync/synchronized"  # made by systemd-timesyncd; the service may not ask the kernel
_LATEST = 4_102_444_800  # the year 2100
_SLACK_S = 60


class WallClock:
    """A Pi with no network counts on from when it was switched off, so the phones' clocks are used instead.

    The system's clock is left alone: setting it would need a privilege.
    """

    def __init__(
        self,
        root: Path = Path("/"),
        system: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        self._system, self._monotonic = system, monotonic
        self._is_pi, self._synced = pi_model(root) is not None, root / _SYNCED
        self._ahead: dict[int, float] = {}  # of the monotonic clock, by phone

    def hear(self, phone: int, now: float) -> None:
        """The Pi's own clock can only be behind, so a phone that is earlier still is wrong."""
        if self._is_pi and self._system() - _SLACK_S < now < _LATEST:
            self._ahead[phone] = now - self._monotonic()

    def may_be_behind(self) -> bool:
        return self._is_pi and not self._ahead and not self._synced.exists()

    def now(self) -> float:
        ahead = self._ahead.copy()  # requests add to it on their own threads
        if not ahead or self._synced.exists():
            return self._system()
        return self._monotonic() + statistics.median_low(ahead.values())  # one wrong phone is outvoted
