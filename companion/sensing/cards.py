"""From a picture of a card to a `CardSeen`. What the card then does is the table's decision."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, BinaryIO

from companion.engine import Refused
from companion.machine.allocator import trim_heap
from companion.sensing.photos import PhotoDecoder
from companion.sensing.readers import BoxReader
from companion.store.examples import Cutout, box_of
from companion.store.store import Store
from companion.table.card_moves import card_moves
from companion.table.card_view import CardsDevice
from companion.table.inputs import CAMERA, CardSeen, Seen
from companion.table.publisher import ViewPublisher
from companion.table.showing import Showing
from companion.table.view import View

if TYPE_CHECKING:
    from vision.photos import Photo
    from vision.reading import Image

PHOTO_SIDE = 1280
MIN_SIDE = 100


class CardSource:
    """Any thread may call it. Its state belongs to the worker."""

    def __init__(
        self,
        see: Callable[[Seen], Future[Showing]],
        views: ViewPublisher,
        store: Store,
        decoder: PhotoDecoder,
    ) -> None:
        self._see, self._views, self._decoder, self._worker = see, views, decoder, decoder.worker
        self._box = BoxReader(store)
        self._last: Cutout | None = None  # the tray's
        self._is_in_sight = False
        self._loaded = ""  # only the watcher of views uses it
        views.watch(self._load_ahead)

    def in_tray(self, image: "Image") -> None:
        def read() -> None:
            seen = self._read(image, CAMERA, self._last if self._is_in_sight else None)
            self._last, self._is_in_sight = seen.face, True
            self._see(seen).result()

        self._worker.later(read)

    def in_sight(self, is_in_sight: bool) -> None:
        """Of the card that was last in the tray."""

        def tell() -> None:
            self._is_in_sight = is_in_sight
            self._see("back in sight" if is_in_sight else "out of sight").result()

        self._worker.later(tell)

    def photographed(self, file: BinaryIO, who: str) -> CardsDevice:
        def read() -> CardsDevice:
            # In two parts, so that the whole photo has been freed by the time that the card is read.
            return self._see(self._read(self._decoder.decode(file, _reduced), who, None)).result().device

        return self._worker.run(read)

    def _load_ahead(self, view: View) -> None:
        """A large box takes seconds, which its first card shouldn't wait for."""
        if (box := box_of(view.game, view.sample_box)) != self._loaded:
            self._loaded = box
            self._worker.later(lambda: self._box.follow(box))

    def _read(self, image: "Image", who: str, last: Cutout | None) -> CardSeen:
        trim_heap()  # reading the last one left it full of holes
        view = self._views.current
        pictured, reader = self._box.follow(box_of(view.game, view.sample_box)), self._box.reader
        reading = everywhere = reader.read(image)
        cards = view.devices.cards or CardsDevice()
        is_teaching = cards.lesson and cards.lesson.next
        wanted = set() if is_teaching else pictured & {it.card.name for it in card_moves(view, pictured)}
        if not reading.sure and wanted and wanted != pictured:
            reading = reader.read(image, wanted)
        guesses = tuple(dict.fromkeys(reading.guesses + everywhere.guesses))
        trim_heap()
        face = reader.cut_out(image)
        # It matters only if the last card has been used, and costs another reading.
        is_waiting = cards.shown and cards.shown.state not in ("read", "learnt")
        is_last = last is not None and not is_waiting and _shows(image, last)
        name = reading.name if reading.sure else None
        cutout = Cutout(face.jpeg, face.is_round)
        return CardSeen(cutout, name, guesses, reading.doubt, who, is_last, reading.looks_like)


def _shows(image: "Image", face: Cutout) -> bool:
    from vision import CardReader
    from vision.cards.taught import CardPicture

    reader = CardReader()
    reader.add(CardPicture(face.jpeg, face.is_round), "it")
    return reader.read(image).sure


def _reduced(photo: "Photo") -> "Image":
    import numpy as np

    from vision.pixels import shrunk

    image = np.array(shrunk(photo.image, PHOTO_SIDE), np.uint8)
    if min(image.shape[:2]) < MIN_SIDE:
        raise Refused("That picture is too small to show a card. Take another, with the card filling it.")
    return image
