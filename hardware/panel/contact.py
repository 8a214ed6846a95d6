"""From a pin's raw edges to clean presses. No pins and no clock here: times are handed in."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

Trouble = Literal["stuck", "chattering"]
RECOVERY = 3.0  # seconds of quiet after which a chattering input is trusted again


@dataclass(frozen=True)
class Limits:
    """What is normal for one kind of input. Times are in seconds."""

    gap: float
    """Edges closer together than this belong to one press."""
    rattle: float
    """The longest that such edges can go on."""
    stuck: float
    """The longest that it can stay closed."""
    per_second: int = 10
    """More presses than this are no finger."""


BUTTON = Limits(gap=0.03, rattle=0.3, stuck=8.0)
# A handful of dice passes the beam, or a table stops shaking, as one event.
SENSOR = Limits(gap=0.7, rattle=8.0, stuck=8.0)


class Contact:
    """A press begins at the first edge, so none is ever missed, and ends once the contact has stayed open."""

    def __init__(self, limits: Limits, closed: bool, now: float) -> None:
        self._limits, self._closed = limits, closed
        self._last_edge = self._rattle_since = now
        self._presses: deque[float] = deque(maxlen=limits.per_second + 1)
        self.down_since: float | None = None
        # Closed from the start is a wrong polarity or a button turned by 90°, never a press.
        self.trouble: Trouble | None = "stuck" if closed else None

    @property
    def is_at_rest(self) -> bool:
        """Whether only a new edge can change anything."""
        return self.down_since is None and (self.trouble is None or self._closed)

    def edge(self, closed: bool, now: float) -> bool:
        """Returns whether a press has begun. Call `settle(now)` first."""
        if now - self._last_edge >= self._limits.gap:
            self._rattle_since = now
        self._closed, self._last_edge = closed, now
        if now - self._rattle_since > self._limits.rattle:
            self._mute("chattering")
        if not closed or self.trouble or self.down_since is not None:
            return False
        self._presses.append(now)
        if len(self._presses) == self._presses.maxlen and now - self._presses[0] < 1:
            self._mute("chattering")
            return False
        self.down_since = now
        return True

    def settle(self, now: float) -> bool:
        """Returns whether a press has ended. A press that is muted never ends."""
        quiet = now - self._last_edge
        if self.trouble:
            if not self._closed and quiet >= (RECOVERY if self.trouble == "chattering" else self._limits.gap):
                self.trouble = None
        elif self.down_since is not None:
            if not self._closed and quiet >= self._limits.gap:
                self.down_since = None
                return True
            if self._closed and now - self.down_since >= self._limits.stuck:
                self._mute("stuck")
        return False

    def held_for(self, now: float) -> float:
        return now - self.down_since if self.down_since is not None and self._closed else 0.0

    def _mute(self, trouble: Trouble) -> None:
        self.trouble, self.down_since = trouble, None
