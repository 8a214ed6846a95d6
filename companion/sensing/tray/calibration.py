"""The optional set-up: where the tray is, what it looks like empty, and how big the dice are."""

import logging
import statistics
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.engine import Refused
from companion.sensing.readers import SharedReader
from companion.sensing.tray import pictures
from companion.sensing.tray.views import AdviceList, AdviceView, CalibrationView
from companion.sensing.worker import Worker, on_worker
from companion.store.db_files import write_whole
from companion.store.errors import disk_faults
from vision.photos import PhotoError, load_photo
from vision.reading import Image, TraySetup
from vision.rolls.advice import advise

log = logging.getLogger(__name__)
Share = Annotated[float, Meta(ge=0, le=1)]
Side = Annotated[float, Meta(ge=0.1, le=1)]
Area = tuple[float, float, float, float]


class Calibration(Struct, frozen=True, kw_only=True):
    """The stored file. Lengths are shares of the picture; `marks` is None until the empty tray is learnt."""

    format: Literal[1] = 1
    area: tuple[Share, Share, Side, Side] | None = None
    marks: tuple[tuple[Share, Share], ...] | None = None
    die_size: Annotated[float, Meta(gt=0, le=1)] | None = None

    def for_reader(self) -> TraySetup:
        return TraySetup(self.area, self.die_size, self.marks or ())


class TrayCalibrator:
    def __init__(
        self,
        path: Path,
        reader: SharedReader,
        picture: Callable[[], Image],
        on_change: Callable[[TraySetup], None],
        worker: Worker,
    ) -> None:
        self._path, self._reader, self._picture, self._on_change = path, reader, picture, on_change
        self._empty = path.with_name("empty.jpg")
        self.worker = worker
        self._calibration = Calibration()
        self.load()

    def load(self) -> None:
        """A file that can't be understood is left as it is, and the reader does without."""
        calibration = Calibration()
        try:
            calibration = msgspec.json.decode(self._path.read_bytes(), type=Calibration)
            _check(calibration.area)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError) as error:
            log.warning("Ignoring %s (%s); set the tray up again from a phone.", self._path, error)
            calibration = Calibration()
        self._use(calibration)

    @on_worker
    def describe(self) -> CalibrationView:
        calibration = self._calibration
        marks = None if calibration.marks is None else len(calibration.marks)
        return CalibrationView(calibration.area, marks, calibration.die_size)

    @on_worker
    def mark(self, area: Area | None) -> CalibrationView:
        _check(area)
        if not self.knows_empty:
            return self._save(area=area)
        if _is_within(area, self._calibration.area):
            with suppress(Refused):
                self._keep_empty(self.empty_picture(), area)
                return self._save(area=area)
        with disk_faults():  # the picture doesn't show all of the new area
            self._empty.unlink()
        return self._save(area=area, marks=None)

    @on_worker
    def learn_empty(self) -> CalibrationView:
        picture = self._picture()
        height, width = picture.shape[:2]
        found = self._reader.read(picture, TraySetup(self._calibration.area)).dice
        marks = tuple(((x + w / 2) / width, (y + h / 2) / height) for x, y, w, h in (it.box for it in found))
        self._keep_empty(picture, self._calibration.area)
        return self._save(marks=marks)

    @property
    def knows_empty(self) -> bool:
        return self._empty.is_file()

    def empty_picture(self) -> Image:
        try:
            return pictures.only_tray(load_photo(self._empty).image, self._calibration.area)
        except (OSError, PhotoError):
            raise Refused(
                "The empty tray hasn't been learnt. Take everything out, and learn it first."
            ) from None

    @on_worker
    def learn_dice(self) -> CalibrationView:
        picture = self._picture()
        dice = self._reader.read(picture, replace(self._calibration, die_size=None).for_reader()).dice
        if not dice:
            raise Refused("No dice can be seen. Put a few in the tray, take your hand away and try again.")
        sizes = [die.size for die in dice if not die.doubt] or [die.size for die in dice]
        return self._save(die_size=min(1.0, statistics.median(sizes) / picture.shape[1]))

    @on_worker
    def forget(self) -> CalibrationView:
        with disk_faults():
            self._empty.unlink(missing_ok=True)
        return self._save(area=None, marks=None, die_size=None)

    def advice(self) -> AdviceList:
        picture, setup = self._picture(), self._calibration.for_reader()
        found = advise(picture, self._reader.read(picture, setup), setup)
        return AdviceList([AdviceView(it.topic, it.good, it.text) for it in found])

    def _keep_empty(self, picture: Image, area: Area | None) -> None:
        with disk_faults():
            self._empty.parent.mkdir(exist_ok=True)
            write_whole(self._empty, pictures.clean(pictures.only_tray(picture, area)))

    def _save(self, **changes: object) -> CalibrationView:
        with disk_faults():
            calibration = replace(self._calibration, **changes)
            self._path.parent.mkdir(exist_ok=True)
            write_whole(self._path, msgspec.json.encode(calibration))
            self._use(calibration)
            return self.describe()

    def _use(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._on_change(calibration.for_reader())


def _is_within(area: Area | None, outer: Area | None) -> bool:
    (x, y, width, height), (left, top, across, down) = area or (0, 0, 1, 1), outer or (0, 0, 1, 1)
    return min(x - left, y - top, left + across - x - width, top + down - y - height) > -0.001


def _check(area: Area | None) -> None:
    if area and (min(area[2:]) < 0.1 or area[0] + area[2] > 1.001 or area[1] + area[3] > 1.001):
        raise Refused("Mark a tray that lies within the picture and is at least a tenth of it each way.")
