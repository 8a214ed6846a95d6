"""Notices that the camera phone has been moved, and keeps a set-up that no longer fits from being used."""

import math

from companion.table.publisher import ViewPublisher
from hardware.cameras import Frame
from vision.rolls.aim import Aim

EVERY_S = 0.5
STANDING_S = 2.0  # a phone that moves again sooner is still being aimed
NOTICE = "camera-moved"
MOVED = "The camera phone has moved. Check that it still sees the whole tray."
OFF = (
    "The camera phone isn't where it was when the tray was set up, so the whole picture is read. "
    "Put it back, or set the tray up again."
)


class BumpWatcher:
    """For the camera's thread."""

    def __init__(self, views: ViewPublisher) -> None:
        self.is_off = False  # the tray's set-up was made from another place
        self._views = views
        self._aim: Aim | None = None
        self._aimed_at = self._looked_at = -math.inf

    def accept(self) -> None:
        """The next picture shows where the camera belongs."""
        self._aim, self.is_off = None, False
        self._views.show_notice(NOTICE, None)

    def doubt(self) -> None:
        """A phone has just been stood up. If none was seen before, it can't be known to stand as then."""
        if self._aim is None:
            self._set_off(True)

    def see(self, frame: Frame, *, is_set_up: bool) -> None:
        """Call it with frames of a still tray."""
        if frame.time - self._looked_at < EVERY_S or (self.is_off and self._aim is None):
            return
        self._looked_at, aim = frame.time, Aim(frame.small)
        is_same = self._aim is not None and self._aim.is_same(aim)
        if self._aim and is_set_up:
            self._set_off(not is_same)
        elif not is_same:
            if self._aim and frame.time - self._aimed_at > STANDING_S:
                self._views.show_news(NOTICE, MOVED)
            self._aim, self._aimed_at = aim, frame.time

    def on_sure_roll(self) -> None:
        if not self.is_off:
            self._views.show_notice(NOTICE, None)

    def _set_off(self, is_off: bool) -> None:
        if is_off != self.is_off:
            self.is_off = is_off
            self._views.show_notice(NOTICE, OFF if is_off else None, "warning")
