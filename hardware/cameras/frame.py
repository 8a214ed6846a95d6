"""A lazily decoded frame, and the protocol that every camera follows."""

from collections.abc import Callable, Generator, Sequence
from typing import Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.errors import FrameExpiredError

Image = NDArray[np.uint8]
Box = tuple[int, int, int, int]  # x, y, width and height, in pixels
SMALL_SIDE = 320


class Frame:
    """Pixels are copied or decoded only on request, so dropping a frame costs nothing.

    `time` is in monotonic seconds. `first` marks the first frame after the camera started or came back,
    or a video looped: whatever lies in the tray then was not thrown. `is_late` says that newer frames are
    waiting. `has_detail` is for a camera that sends only some of its frames whole.
    """

    def __init__(
        self,
        time: float,
        full: Callable[[], Image],
        small: Callable[[], Image] | None = None,
        *,
        first: bool = False,
        meter: Callable[[Image, Sequence[Box]], None] | None = None,
        has_detail: Callable[[], bool] = lambda: True,
    ) -> None:
        self.time = time
        self.first = first
        self.is_late = False
        self.has_detail = has_detail
        self._fetch_full, self._fetch_small = full, small
        self._meter = meter
        self._full: Image | None = None
        self._small: Image | None = None

    @property
    def small(self) -> Image:
        """The picture in grey, at most 320 pixels on its longer side."""
        if self._small is None:
            self._small = self._fetch_small() if self._fetch_small else shrink(self.full())
        return self._small

    def full(self) -> Image:
        """The whole picture, in B,G,R. Call it before the next frame arrives. The result stays valid."""
        if self._full is None:
            self._full = self._fetch_full()
        return self._full

    def sharp(self) -> Image | None:
        """As `full`, if that is fit to be read. If not, the camera is asked for one that is."""
        return self.full() if self.has_detail() else None

    def meter_on(self, boxes: Sequence[Box]) -> None:
        """Dice lie at rest in these boxes of `full()`. A camera that can will expose and focus for them."""
        if self._meter and boxes:
            self._meter(self.full(), boxes)

    def expire(self) -> None:
        """Let go of the camera's buffer."""
        self._fetch_full, self._fetch_small = _expired, None


def _expired() -> Image:
    raise FrameExpiredError("The camera has reused this frame: call full() before the next frame arrives.")


class Camera(Protocol):
    @property
    def name(self) -> str:
        """What to call it in a sentence, such as "webcam 0"."""

    def check(self) -> None:
        """Raise CameraError if the camera is plainly not there."""

    def frames(self) -> Generator[Frame, None, None]:
        """Open the camera and yield frames as they come, until closed or until a CameraError."""


def small_size(width: int, height: int) -> tuple[int, int]:
    """The size of `Frame.small` for a picture of this size. Both sides are even, as YUV needs."""
    scale = min(1.0, SMALL_SIDE / max(width, height))
    return max(2, round(width * scale / 2) * 2), max(2, round(height * scale / 2) * 2)


def shrink(image: Image) -> Image:
    """A small grey copy of a grey or B,G,R picture."""
    width, height = small_size(image.shape[1], image.shape[0])
    # Sampling down to twice the size, then halving, averages out noise at a fraction of INTER_AREA's cost.
    double = cv2.resize(image, (width * 2, height * 2), interpolation=cv2.INTER_LINEAR)
    grey = cv2.cvtColor(double, cv2.COLOR_BGR2GRAY) if double.ndim == 3 else double
    return np.asarray(cv2.resize(grey, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
