"""The pictures that a phone sends: checked, put back in the order of their taking, and given our time."""

import math
from dataclasses import dataclass
from typing import Literal

from hardware.cameras import jpeg
from hardware.cameras.frame import Image
from hardware.errors import CameraError, DamagedFrameError

Part = Literal["whole", "small", "detail"]

LEAST_SIDE = 48  # pixels of the small frame
OVERTAKEN_S = 1.5  # how long shots wait for an earlier one
MAX_WAITING = 30
RESTART_S = 3.0  # a shot that is this much later or earlier than expected is from a clock that has jumped
DRIFT = 0.01  # by which the estimate of the quickest journey may grow


@dataclass(frozen=True)
class Stamp:
    """What a sender says of a picture. Times are in seconds on its own clock, and all are optional."""

    part: Part = "whole"
    """`small` shows only movement. `detail` is the whole picture of the `small` that is taken with it."""
    taken: float | None = None
    after: float | None = None
    """When the picture that was sent before this one was taken."""
    still: float | None = None
    """The scene stayed as in that picture until this time."""


@dataclass(frozen=True, eq=False)
class Shot:
    jpeg: bytes
    small: Image
    stamp: Stamp
    arrived: float

    @classmethod
    def checked(cls, data: bytes, stamp: Stamp, arrived: float) -> "Shot":
        """Raises DamagedFrameError, with the cause and the remedy."""
        try:
            small = jpeg.small(data)
        except DamagedFrameError:
            raise DamagedFrameError(
                "That is not a whole JPEG. Send one JPEG as the request's body."
            ) from None
        except CameraError as error:
            raise DamagedFrameError(str(error)) from None
        if min(small.shape) < LEAST_SIDE:
            raise DamagedFrameError("That picture is too small or too narrow to show a tray. Send 1280×720.")
        return cls(data, small, stamp, arrived)

    @property
    def taken(self) -> float:
        return self.arrived if self.stamp.taken is None else self.stamp.taken


class Timeline:
    """One run of one sender's clock. Requests overtake each other, and a network delays them unevenly."""

    def __init__(self) -> None:
        self._waiting: list[Shot] = []
        self._ahead = math.inf  # our clock less the sender's, by its quickest shot
        self._taken = self._arrived = -math.inf  # of the newest shots that were let through and kept

    def has_ended_by(self, shot: Shot) -> bool:
        """Whether a shot belongs to another run: nothing has come for a while, or the clock has jumped."""
        is_early = shot.arrived - shot.taken < self._ahead - RESTART_S
        return is_early or shot.arrived - self._arrived > RESTART_S

    def add(self, shot: Shot) -> list[Shot]:
        """The shots that are now ready, oldest first. One that is too late is dropped."""
        ahead = shot.arrived - shot.taken
        if shot.taken < self._taken or ahead > self._ahead + RESTART_S:
            return []
        self._ahead = min(self._ahead + DRIFT * (shot.arrived - self._arrived), ahead)
        self._arrived = shot.arrived
        self._waiting = sorted([*self._waiting, shot], key=lambda it: it.taken)
        ready = []
        while self._waiting and self._is_ready(self._waiting[0], shot.arrived):
            ready.append(self._waiting.pop(0))
            self._taken = ready[-1].taken
        return ready

    def our_time(self, taken: float) -> float:
        return taken + self._ahead

    def _is_ready(self, shot: Shot, now: float) -> bool:
        is_next = shot.stamp.after is None or shot.stamp.after <= self._taken or self._taken == -math.inf
        return is_next or now - shot.arrived > OVERTAKEN_S or len(self._waiting) > MAX_WAITING
