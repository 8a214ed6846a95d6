"""Reads a camera on its own thread, and reopens it after a fault."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from hardware.cameras.frame import Camera, Frame
from hardware.errors import CameraError, DamagedFrameError, Fault

log = logging.getLogger(__name__)

OPEN_TIMEOUT_FACTOR = 6  # opening may take this many timeouts: a Zero 2 W is slow to import picamera2
# Longer than a camera's metering at its start, since a thread left inside OpenCV aborts the exit.
STOP_TIMEOUT_S = 10.0


@dataclass(frozen=True)
class CameraStatus:
    state: Literal["starting", "ok"] | Fault
    message: str = ""
    """For a fault, a sentence with its cause and remedy."""


class CameraThread:
    """Hands each newest frame to `on_frame`, and each change of status to `on_status`.

    `on_frame` may return how many seconds it can do without a frame. While it runs, frames are dropped.
    After a fault the camera is tried again every `retry` seconds. A driver can block for ever, so a second
    thread calls the camera stalled once it has given nothing for `patience` seconds.
    """

    def __init__(
        self,
        camera: Camera,
        on_frame: Callable[[Frame], float | None],
        on_status: Callable[[CameraStatus], None],
        *,
        retry: float = 2.0,
        patience: float = 5.0,
    ) -> None:
        self.camera = camera
        self.status = CameraStatus("starting")
        self._on_frame, self._on_status = on_frame, on_status
        self._retry, self._timeout = retry, patience
        self._stopping, self._woken = threading.Event(), threading.Event()
        self._retry_now = threading.Event()
        self._status_lock = threading.Lock()
        self._deadline: float | None = None
        self._last_failure = ""
        self._threads = [
            threading.Thread(target=self._run, name="camera", daemon=True),
            threading.Thread(target=self._watchdog, name="camera-watchdog", daemon=True),
        ]

    def start(self) -> None:
        self._on_status(self.status)
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        """Deliver the very next frame, whatever `on_frame` last asked for."""
        self._woken.set()

    def retry(self) -> None:
        """After a fault, try the camera again without waiting."""
        if self.status.state != "ok":
            self._retry_now.set()

    def switch(self, camera: Camera) -> None:
        """Close the present camera, and go on with this one."""
        self.camera = camera
        self._report(CameraStatus("starting"))
        self._retry_now.set()

    def stop(self) -> None:
        """Close the camera. A driver that hangs is left behind after STOP_TIMEOUT_S."""
        self._stopping.set()
        self._retry_now.set()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(STOP_TIMEOUT_S)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._retry_now.clear()
            camera = self.camera
            try:
                self._stream(camera)
            except CameraError as error:
                if camera is self.camera:
                    self._report(self._status_of(error))
            except Exception as error:  # a driver can raise anything, and the thread must survive it
                self._log_once("The camera failed", error)
                self._report(CameraStatus("stalled", f"The camera failed ({error}): check its cable."))
            self._deadline = None
            if not self._stopping.is_set():
                self._retry_now.wait(self._retry)

    def _status_of(self, error: CameraError) -> CameraStatus:
        if error.fault == "missing" and self.status.state == "unplugged":
            return self.status
        if error.fault == "missing" and self.status.state == "stalled":
            return CameraStatus("unplugged", str(error))  # pictures stop before udev removes the device
        return CameraStatus(error.fault, str(error))

    def _stream(self, camera: Camera) -> None:
        self._deadline = time.monotonic() + self._timeout * OPEN_TIMEOUT_FACTOR
        due, first = 0.0, True
        with closing(camera.frames()) as frames:
            for frame in frames:
                if self._stopping.is_set() or camera is not self.camera:
                    return
                first = first or frame.first or self.status.state != "ok"
                if first or frame.time >= due or self._woken.is_set():
                    frame.first = first
                    if (rest := self._deliver(frame)) is None:
                        continue
                    # A little early, or jitter would make us miss the frame that is just on time.
                    due, first = frame.time + rest * 0.9, False
                self._deadline = time.monotonic() + self._timeout

    def _deliver(self, frame: Frame) -> float | None:
        """Returns the seconds until the next frame is wanted, or None if this one was damaged."""
        try:
            _ = frame.small
        except DamagedFrameError:
            return None
        self._deadline = None  # time spent in on_frame does not count towards a stall
        self._woken.clear()
        self._report(CameraStatus("ok"))
        try:
            return self._on_frame(frame) or 0.0
        except CameraError:
            raise
        except Exception as error:
            self._log_once("A frame could not be handled", error)
            return 0.0
        finally:
            frame.expire()

    def _watchdog(self) -> None:
        while not self._stopping.wait(self._timeout / 4):
            if (deadline := self._deadline) is not None and time.monotonic() > deadline:
                message = f"No pictures come from {self.camera.name}: check its cable, then restart."
                self._report(CameraStatus("stalled", message))

    def _report(self, status: CameraStatus) -> None:
        with self._status_lock:
            if status == self.status or self._stopping.is_set():
                return
            self.status = status
            if status.state == "ok":
                log.info("Watching through %s.", self.camera.name)
            elif status.message:
                log.warning("%s", status.message)
            self._on_status(status)

    def _log_once(self, what: str, error: Exception) -> None:
        """The same failure on every frame would fill the SD card."""
        if repr(error) != self._last_failure:
            self._last_failure = repr(error)
            log.error("%s.", what, exc_info=error)
