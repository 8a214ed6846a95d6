"""Rolls from a phone's photo."""

from typing import TYPE_CHECKING, BinaryIO

from companion.sensing.photos import PhotoDecoder
from companion.sensing.readers import SharedReader
from companion.sensing.tray.reporter import RollReporter
from companion.sensing.tray.views import PhotoDie, PhotoReading

if TYPE_CHECKING:
    from vision.photos import Photo


class PhotoSource:
    def __init__(self, decoder: PhotoDecoder, reader: SharedReader, reporter: RollReporter) -> None:
        self._decoder, self._reader, self._reporter = decoder, reader, reporter

    def read(self, file: BinaryIO, who: str) -> PhotoReading:
        """A photo with no dice in it is no roll."""
        return self._decoder.decode(file, lambda photo: self._read(photo, who))

    def _read(self, photo: "Photo", who: str) -> PhotoReading:
        reading = self._reader.read(photo.image, kinds=self._reporter.awaited_kinds)
        roll = self._reporter.report(photo.image, reading, "photo", who=who) if reading.dice else None
        dice = [
            PhotoDie(
                it.face,
                round(it.confidence, 3),
                it.colour,
                [round(n * photo.scale) for n in it.box],
                it.doubt,
                it.kind,
                it.symbol,
            )
            for it in reading.dice
        ]
        return PhotoReading(dice, reading.faces, reading.sure, reading.doubt, roll.id if roll else None)
