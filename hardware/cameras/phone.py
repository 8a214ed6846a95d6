"""A camera whose pictures are sent to us, by a phone's browser or by a script.

A phone saves its network by sending small pictures of the movement, and a detailed one only of dice at rest.
"""

import math
import threading
import time
from collections.abc import Callable, Generator
from functools import partial

import cv2
import numpy as np

from hardware.cameras import jpeg
from hardware.cameras.backlog import Backlog
from hardware.cameras.detail import Detail
from hardware.cameras.frame import Frame, Image
from hardware.cameras.shots import Shot, Stamp, Timeline
from hardware.errors import CameraError

SILENT_S = 3.5  # a phone sends a picture at least every 1.5 s
REPEAT_S = 0.1
IN_FLIGHT_S = 0.5  # pictures that were on their way when their phone stopped
NO_PHONE = "No phone is watching the tray: scan the code on the Dice tray page with a spare one."


class PhoneCamera:
    """Any thread may hand it pictures, of one sender at a time."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = "a phone"
        self.wants_detail = False
        self._clock = clock
        self._lock = threading.Lock()
        self._backlog, self._timeline = Backlog(), Timeline()
        self._heard_at = self._stopped_at = self._time = -math.inf
        self._fault: CameraError | None = CameraError("missing", NO_PHONE)
        self._detail: Detail | None = None
        self._last: Callable[[float], Frame] | None = None

    @property
    def is_sending(self) -> bool:
        return self._fault is None and self._clock() - self._heard_at < SILENT_S

    def check(self) -> None:
        """Never fails, since a phone can start only once the table has."""

    def hand_to(self, name: str) -> None:
        with self._lock:
            self.name, self._timeline, self._last = name, Timeline(), None

    def stop(self, why: str) -> None:
        """Until the next picture comes."""
        with self._lock:
            self._fault, self._stopped_at = CameraError("unplugged", why), self._clock()
            self._timeline, self._last = Timeline(), None

    def shot_of(self, data: bytes, stamp: Stamp) -> Shot:
        """Raises DamagedFrameError."""
        with self._lock:  # one at a time, since a large picture takes much memory
            return Shot.checked(data, stamp, self._clock())

    def receive(self, shot: Shot) -> None:
        with self._lock:
            if shot.stamp.after is not None and shot.arrived - self._stopped_at < IN_FLIGHT_S:
                return
            if self._timeline.has_ended_by(shot):
                self._timeline, self._detail, self._last = Timeline(), None, None
            self._fault, self._heard_at = None, shot.arrived
            for ready in self._timeline.add(shot):
                self._show(ready)

    def frames(self) -> Generator[Frame, None, None]:
        """While no picture comes, the last is repeated with its own time, so that it can be looked at."""
        while self.is_sending:
            if frame := self._backlog.take(REPEAT_S) or self._repeated():
                yield frame
        remedy = "check that its camera page is open and that it is on the Wi-Fi"
        fault = self._fault or CameraError("unplugged", f"No pictures come from {self.name}: {remedy}.")
        raise CameraError(fault.fault, str(fault))  # a new one, or its traceback would grow with each try

    def _repeated(self) -> Frame | None:
        with self._lock:
            return self._backlog.take(0) or (self._last(self._time) if self._last else None)

    def _show(self, shot: Shot) -> None:
        if shot.stamp.part != "small":
            self._detail, self.wants_detail = Detail(shot), False
        if shot.stamp.part == "detail":
            return
        if self._detail and not self._detail.shows(shot):
            self._detail = None
        before, self._last = self._last, partial(self._frame, shot, self._detail)
        # Otherwise dice would seem to have left their places as long ago as the last picture was sent.
        if before and shot.stamp.still is not None and shot.stamp.still < shot.taken:
            self._backlog.put(before(self._advance(shot.stamp.still)))
        frame = self._last(self._advance(shot.taken))
        frame.first = before is None
        self._backlog.put(frame)

    def _advance(self, taken: float) -> float:
        self._time = max(self._time + 0.001, self._timeline.our_time(taken))
        return self._time

    def _frame(self, shot: Shot, detail: Detail | None, time: float) -> Frame:
        def full() -> Image:
            return detail.picture if detail else _enlarged(shot)

        def has_detail() -> bool:
            self.wants_detail |= detail is None and self._detail is None
            return detail is not None

        return Frame(time, full, lambda: shot.small, has_detail=has_detail)


def _enlarged(shot: Shot) -> Image:
    """To the size of the live view, which then stays the same."""
    return np.asarray(cv2.resize(jpeg.full(shot.jpeg), None, fx=2, fy=2), np.uint8)
