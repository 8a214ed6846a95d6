"""The optional set-up: where the tray is, what it looks like empty, and how big the dice are."""

import logging
import statistics
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.adapters.tray.shared_reader import SharedReader
from companion.engine import Refused
from companion.store.database import put_in_place
from companion.store.errors import disk_faults
from vision.reading import Image, TraySetup
from vision.rolls.advice import Advice, advise
from web.services import Json

log = logging.getLogger(__name__)
Share = Annotated[float, Meta(ge=0, le=1)]
Side = Annotated[float, Meta(ge=0.1, le=1)]
Area = tuple[float, float, float, float]


class Learnt(Struct, frozen=True, kw_only=True):
    """The stored file. Lengths are shares of the picture; `marks` is None until the empty tray is learnt."""

    format: Literal[1] = 1
    area: tuple[Share, Share, Side, Side] | None = None
    marks: tuple[tuple[Share, Share], ...] | None = None
    die_size: Annotated[float, Meta(gt=0, le=1)] | None = None

    def for_reader(self) -> TraySetup:
        return TraySetup(self.area, self.die_size, self.marks or ())


class Guide:
    def __init__(
        self,
        path: Path,
        reader: SharedReader,
        picture: Callable[[], Image],
        on_change: Callable[[TraySetup], None],
    ) -> None:
        self._path, self._reader, self._picture, self._on_change = path, reader, picture, on_change
        self._lock = threading.Lock()
        self._learnt = Learnt()
        self.load()

    def load(self) -> None:
        """A file that can't be understood is left as it is, and the reader does without."""
        learnt = Learnt()
        try:
            learnt = msgspec.json.decode(self._path.read_bytes(), type=Learnt)
            _check(learnt.area)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError) as error:
            log.warning("Ignoring %s (%s); set the tray up again from a phone.", self._path, error)
            learnt = Learnt()
        self._use(learnt)

    def describe(self) -> Json:
        learnt = self._learnt
        marks = None if learnt.marks is None else len(learnt.marks)
        return {"area": learnt.area, "marks": marks, "die_size": learnt.die_size}

    def mark(self, area: Area | None) -> Json:
        _check(area)
        return self._save(area=area)

    def learn_empty(self) -> Json:
        picture = self._picture()
        height, width = picture.shape[:2]
        things = self._reader.read(picture, TraySetup(self._learnt.area)).dice
        marks = tuple(((x + w / 2) / width, (y + h / 2) / height) for x, y, w, h in (it.box for it in things))
        return self._save(marks=marks)

    def learn_dice(self) -> Json:
        picture = self._picture()
        dice = self._reader.read(picture, replace(self._learnt, die_size=None).for_reader()).dice
        if not dice:
            raise Refused("No dice can be seen. Put a few in the tray, take your hand away and try again.")
        sizes = [die.size for die in dice if not die.doubt] or [die.size for die in dice]
        return self._save(die_size=min(1.0, statistics.median(sizes) / picture.shape[1]))

    def forget(self) -> Json:
        return self._save(area=None, marks=None, die_size=None)

    def advice(self) -> list[Json]:
        picture, setup = self._picture(), self._learnt.for_reader()
        found: list[Advice] = advise(picture, self._reader.read(picture, setup), setup)
        return [asdict(advice) for advice in found]

    def _save(self, **changes: object) -> Json:
        with self._lock, disk_faults():
            learnt = replace(self._learnt, **changes)
            self._path.parent.mkdir(exist_ok=True)
            partial = self._path.with_suffix(".partial")
            partial.write_bytes(msgspec.json.encode(learnt))
            put_in_place(partial, self._path)
            self._use(learnt)
            return self.describe()

    def _use(self, learnt: Learnt) -> None:
        self._learnt = learnt
        self._on_change(learnt.for_reader())


def _check(area: Area | None) -> None:
    if area and (min(area[2:]) < 0.1 or area[0] + area[2] > 1.001 or area[1] + area[3] > 1.001):
        raise Refused("Mark a tray that lies within the picture and is at least a tenth of it each way.")
