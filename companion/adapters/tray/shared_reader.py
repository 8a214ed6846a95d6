"""One dice reader for the camera, photos and the set-up, loaded when it is first needed."""

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.reader import DiceReader
    from vision.reading import Image, Reading, TraySetup


class SharedReader:
    def __init__(self) -> None:
        self._loading = threading.Lock()
        self._reader: DiceReader | None = None

    def read(self, image: "Image", setup: "TraySetup | None" = None) -> "Reading":
        with self._loading:
            if self._reader is None:
                from vision.reader import DiceReader

                self._reader = DiceReader()
        return self._reader.read(image, setup)
