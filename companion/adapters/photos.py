"""Photos from phones. One is decoded at a time, so that several at once can't exhaust a small Pi."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, BinaryIO, TypeVar

from companion.engine import Refused

if TYPE_CHECKING:
    from vision.photos import Photo

T = TypeVar("T")
_DECODING_BYTES = 50_000_000  # what the daemon can spare within 200 MB
_THUMBNAIL = 320  # pixels


class Darkroom:
    """Always the same thread, since the memory that a thread has freed stays with that thread."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "photos")

    def develop(self, file: BinaryIO, use: Callable[["Photo"], T]) -> T:
        """Raises `Refused` if it is no picture."""
        return self._thread.submit(lambda: use(_load(file))).result()

    def thumbnail(self, file: BinaryIO) -> bytes:
        return self.develop(file, _thumbnail)

    def close(self) -> None:
        self._thread.shutdown()


def _load(file: BinaryIO) -> "Photo":
    from vision.photos import PhotoError, load_photo  # OpenCV is slow to import, and start-up needn't wait

    try:
        return load_photo(file, _DECODING_BYTES)
    except PhotoError as error:
        raise Refused(str(error)) from None


def _thumbnail(photo: "Photo") -> bytes:
    import cv2

    height, width = photo.image.shape[:2]
    side = min(height, width)
    square = photo.image[(height - side) // 2 :, (width - side) // 2 :][:side, :side]
    small = cv2.resize(square, (_THUMBNAIL, _THUMBNAIL), interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
