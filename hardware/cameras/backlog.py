"""The frames that a camera has pushed at us, and that haven't been looked at yet."""

import math
import threading
from collections import deque

from hardware.cameras.frame import Frame

KEPT_S = 1.0
LATE_S, LATE_STEP_S = 0.15, 0.09  # a consumer that is so far behind gets frames this far apart


class Backlog:
    """Keeps a moment of frames, so that a throw made while the tray was being read is still seen.

    Older frames are dropped, so a slow consumer never falls more than `seconds` behind.
    """

    def __init__(self, seconds: float = KEPT_S) -> None:
        self._seconds = seconds
        self._changed = threading.Condition()
        self._frames: deque[Frame] = deque()
        self._error: Exception | None = None
        self._taken_at = -math.inf

    def put(self, frame: Frame) -> None:
        with self._changed:
            self._frames.append(frame)
            while self._frames[0].time < frame.time - self._seconds:
                self._drop()
            self._changed.notify()

    def end(self, error: Exception) -> None:
        with self._changed:
            self._error = error
            self._changed.notify()

    def take(self, timeout: float | None = None) -> Frame | None:
        """The next frame, or None if none comes in time. After the last, raises whatever ended them."""
        with self._changed:
            self._changed.wait_for(lambda: self._frames or self._error, timeout)
            if not self._frames:
                if self._error:
                    raise self._error
                return None
            late_before = self._frames[-1].time - LATE_S
            while self._frames[0].time < min(late_before, self._taken_at + LATE_STEP_S):
                self._drop()
            frame = self._frames.popleft()
            self._taken_at, frame.is_late = frame.time, frame.time < late_before
            return frame

    def _drop(self) -> None:
        if self._frames.popleft().first:
            self._frames[0].first = True
