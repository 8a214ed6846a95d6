"""The dice reader and the card reader. Before each use, a reader catches up with the stored examples."""

import logging
import threading
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING

from companion.engine import CompanionError
from companion.engine.dice import KINDS
from companion.store.database import Database
from companion.store.examples import Example
from companion.store.store import Store

if TYPE_CHECKING:
    from vision import CardReader, DiceReader
    from vision.cards.taught import CardPicture
    from vision.reading import Image, Reading, TraySetup

log = logging.getLogger(__name__)
_DAMAGED = "The picture of %s is damaged. Remove it and teach it again."


class SharedReader:
    """The dice reader. It is too large to hold twice, so the camera's thread and the worker take turns."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.Lock()
        self._reader: DiceReader | None = None
        self._known: set[Example] = set()

    def read(
        self, image: "Image", setup: "TraySetup | None" = None, kinds: Collection[str] | None = None
    ) -> "Reading":
        """`kinds` are as a game names them. If one of them hasn't been taught, every kind is read."""
        with self._lock:
            reader = self._up_to_date()
            names = {name.casefold(): name for name in (*KINDS, *reader.taught_kinds)}
            wanted = [names.get(kind.casefold(), "") for kind in kinds or ()]
            return reader.read(image, setup, wanted if all(wanted) else None)

    def crop(self, image: "Image", at: tuple[float, float] | None) -> "Image":
        """The die that a picture shows, or that lies `at` a place. Raises ValueError if there is none."""
        with self._lock:
            return self._up_to_date().crop(image, at)

    def lookalike(self, crop: "Image", die: str, symbol: str) -> tuple[str, str] | None:
        with self._lock:
            return self._up_to_date().lookalike(crop, die, symbol)

    def _up_to_date(self) -> "DiceReader":
        from vision import DiceReader

        reader = self._reader = self._reader or DiceReader()
        with suppress(CompanionError), self._store.reading() as db:  # dice are read even if the disk fails
            self._follow(reader, db)
        return reader

    def _follow(self, reader: "DiceReader", db: Database) -> None:
        from vision import PhotoError, load_photo

        taught = db.examples.of("die")
        for die in {it.subject.family for it in self._known.difference(taught)}:
            reader.forget(die)
            self._known = {it for it in self._known if it.subject.family != die}
        for it in (it for it in taught if it not in self._known):
            try:
                crop = load_photo(BytesIO(db.examples.cutout("die", it.id).jpeg)).image
                reader.teach_crop(crop, it.subject.family, it.subject.name, tentative=it.learnt)
            except (PhotoError, ValueError):
                log.warning(_DAMAGED, it.subject.label)
            self._known.add(it)


class BoxReader:
    """The card reader, which holds one box at a time. OpenCV is loaded only once there is a picture."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[tuple[int, str, int], CardPicture | None] = {}

    @cached_property
    def reader(self) -> "CardReader":
        from vision import CardReader

        return CardReader()

    def follow(self, box: str) -> set[str]:
        """Gives the names of the box's pictured cards."""
        with self._store.reading() as db:
            taught = {(it.id, it.subject.name, it.size): it for it in db.examples.of("card", box)}
            for key in self._known.keys() - taught.keys():
                if picture := self._known.pop(key):
                    self.reader.forget(picture)
            for key in sorted(taught.keys() - self._known.keys()):
                self._known[key] = self._learn(db, taught[key])
        return {it.subject.name for it in taught.values()}

    def _learn(self, db: Database, card: Example) -> "CardPicture | None":
        from vision.cards.taught import CardPicture

        face = db.examples.cutout("card", card.id)
        try:
            self.reader.add(picture := CardPicture(face.jpeg, face.is_round), card.subject.name)
        except ValueError:
            log.warning(_DAMAGED, card.subject.label)
            return None
        return picture
