"""Decodes the frames of an MJPEG camera.

Pillow does it, because OpenCV lets libjpeg print a warning for each of a Logitech C270's padded frames.
"""

from io import BytesIO

import cv2
import numpy as np
from PIL.JpegImagePlugin import JpegImageFile

from hardware.cameras.frame import Image, shrink, small_size
from hardware.errors import CameraError, DamagedFrameError

MAX_PIXELS = 13_000_000


def full(data: bytes) -> Image:
    return np.asarray(cv2.cvtColor(_decode(data, "RGB"), cv2.COLOR_RGB2BGR), np.uint8)


def small(data: bytes) -> Image:
    """Decoded reduced and in grey, which is several times cheaper than `full`."""
    return shrink(_decode(data, "L"))


def _decode(data: bytes, mode: str) -> Image:
    try:
        picture = JpegImageFile(BytesIO(data))
        if picture.width * picture.height <= MAX_PIXELS:
            if mode == "L":
                picture.draft(mode, small_size(*picture.size))
            return np.asarray(picture if picture.mode == mode else picture.convert(mode))
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises SyntaxError for a bad header
        raise DamagedFrameError from error
    size = f"{picture.width}×{picture.height}"
    raise CameraError("stalled", f"The camera's pictures of {size} are too large: set it to 1920×1080.")
