"""Lends the camera's newest picture to other threads. It costs nothing while nobody asks."""

import threading
import time

from companion.sensing.tray import pictures
from companion.store.errors import Missing
from hardware.cameras import CameraThread, Frame
from vision.reading import Area, Image

TIMEOUT_S = 3.0
SHARED_S = 0.08  # phones that ask within this time get the same JPEG


class LiveView:
    def __init__(self, camera: CameraThread) -> None:
        self.area: Area | None = None  # the marked tray
        self._camera = camera
        self._arrived = threading.Condition()
        self._waiting: list[tuple[list[Image], bool]] = []
        self._encoding = threading.Lock()
        self._jpeg, self._encoded_at = b"", -SHARED_S

    def offer(self, frame: Frame) -> None:
        """Called with each frame, on the camera's thread."""
        if self._waiting:
            with self._arrived:
                for frames, must_be_sharp in self._waiting:
                    if not must_be_sharp or frame.has_detail():
                        frames.append(frame.full())
                self._arrived.notify_all()

    def picture(self) -> Image:
        """The tray in the next frame that is fit to be read. Raises `Missing` if the camera gives none."""
        return pictures.only_tray(self._next(sharp=True), self.area)

    def _next(self, *, sharp: bool) -> Image:
        frames: list[Image] = []
        with self._arrived:
            if self._camera.status.state in ("ok", "starting"):
                self._waiting.append((frames, sharp))
                self._camera.wake()
                self._arrived.wait_for(lambda: frames, TIMEOUT_S)
                self._waiting = [other for other in self._waiting if other[0] is not frames]
        if not frames:
            raise Missing(self._camera.status.message or "The camera has no picture yet. Try again shortly.")
        return frames[-1]

    def jpeg(self) -> bytes:
        picture = self._next(sharp=False)
        with self._encoding:
            if time.monotonic() - self._encoded_at >= SHARED_S:
                self._jpeg, self._encoded_at = pictures.live(picture), time.monotonic()
            return self._jpeg
