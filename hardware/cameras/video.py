"""A video file as a camera."""

import os
import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from hardware.cameras.frame import Frame, Image
from hardware.errors import CameraError

# Once playback is LATE_S behind, frames are thinned to one per LATE_STEP_S of film. At MAX_LATE_S it
# stops trying to catch up.
LATE_S, LATE_STEP_S, MAX_LATE_S = 0.25, 0.1, 2.0

# FFmpeg would print its own complaints beside ours. It reads this once, when first used.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def video_frames(path: Path) -> Generator[Frame, None, None]:
    """Every frame of a file, as fast as it decodes. `time` is seconds into the video; frames never expire.

    Raises CameraError if the file is missing or is no video.
    """
    with closing(_decode(path)) as frames:
        for frame in frames:
            frame.full()
            yield frame


def video_length(path: Path) -> float | None:
    """How many seconds a video claims to last."""
    capture = _open(path)
    count, fps = capture.get(cv2.CAP_PROP_FRAME_COUNT), capture.get(cv2.CAP_PROP_FPS)
    capture.release()
    return count / fps if count > 0 and fps > 0 else None


class VideoCamera:
    """Plays a file in real time, over and over."""

    def __init__(
        self,
        path: Path,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.name = f"the video {path.name}"
        # Absolute, because importing lgpio can change the working directory.
        self._path, self._clock, self._sleep = path.absolute(), clock, sleep

    def check(self) -> None:
        with closing(_decode(self._path)) as frames:
            next(frames)

    def frames(self) -> Generator[Frame, None, None]:
        while True:
            with closing(_decode(self._path)) as frames:
                yield from self._paced(frames)
            self._sleep(LATE_STEP_S)

    def _paced(self, frames: Generator[Frame, None, None]) -> Generator[Frame, None, None]:
        start = shown = 0.0
        for frame in frames:
            late = self._clock() - start - frame.time
            if frame.first or late > MAX_LATE_S:
                start += late
            elif late < 0:
                self._sleep(-late)
            elif late > LATE_S and frame.time - shown < LATE_STEP_S:
                continue
            shown = frame.time
            frame.time += start
            yield frame


def _open(path: Path) -> cv2.VideoCapture:
    if not path.is_file():
        raise CameraError(
            "missing",
            f"There is no video file at {path}: check the path, or name a camera "
            "(auto, none, phone, pi, simulated, a webcam's number or a stream's address).",
        )
    if not os.access(path, os.R_OK):
        raise CameraError("missing", f"{path} may not be read by this user: check its permissions.")
    cv2.setLogLevel(0)
    # Absolute, or a name with a colon would be taken for a URL.
    capture = cv2.VideoCapture(str(path.absolute()))
    # OpenCV 4.11 alone ignores a phone's rotation tag unless asked.
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def _decode(path: Path) -> Generator[Frame, None, None]:
    capture = _open(path)
    try:
        fps = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / fps if 0 < fps < 1000 else 1 / 30
        last: float | None = None
        while capture.grab():
            stamp = max(0.0, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            # Raw streams carry no timestamps, and some files end with a few zeros.
            now: float = stamp if last is None or stamp > last else last + step
            yield Frame(now, partial(_retrieve, capture, path), first=last is None)
            last = now
        if last is None:
            raise _unreadable(path)
    finally:
        capture.release()


def _retrieve(capture: cv2.VideoCapture, path: Path) -> Image:
    ok, image = capture.retrieve()
    if not ok:
        raise _unreadable(path)
    return np.asarray(image, np.uint8)


def _unreadable(path: Path) -> CameraError:
    return CameraError("missing", f"{path} is not a video that can be played: save it as MP4 (H.264).")
