"""Reads the dice in one picture."""

import math
import threading
from pathlib import Path

import cv2
import numpy as np

from vision import doubts
from vision.colours import colour_of
from vision.detector import Detector
from vision.faces import FaceReader, Sighting
from vision.network import MODELS
from vision.reading import Box, Die, Image, Reading, TraySetup
from vision.search import search
from vision.sifting import explains, second_chances, shows_a_face, sift


class DiceReader:
    """Reads six-sided dice with pips, of any colour and on any surface.

        reading = DiceReader().read(load_photo(Path("throw.jpg")).image)
        if reading.sure:
            print(reading.faces)

    Threads may share a reader; they take turns. `models` is a folder written by the training command.
    """

    def __init__(self, models: Path = MODELS) -> None:
        self._detector, self._faces = Detector(models), FaceReader(models)
        self._turn = threading.Lock()

    def read(self, image: Image, setup: TraySetup | None = None) -> Reading:
        """The dice from left to right. A reading with no dice is never sure: one may have been overlooked.

        `image` is 8-bit grey, BGR or BGRA, as OpenCV gives it; anything else raises ValueError.
        """
        image = _in_colour(image)
        dice, suspects = self.sight(image, setup or TraySetup())
        read = tuple(_describe(image, die, dice) for die in sorted(dice, key=lambda die: die.x))
        reasons = [die.doubt for die in read if die.doubt] + [doubts.MAYBE_A_DIE] * bool(suspects)
        reasons += [doubts.NO_DICE] * (not read)
        boxes = tuple(_box(suspect, image.shape[1], image.shape[0]) for suspect in suspects)
        return Reading(read, sure=not reasons, doubt=reasons[0] if reasons else None, suspects=boxes)

    def sight(self, image: Image, setup: TraySetup) -> tuple[list[Sighting], list[Sighting]]:
        """The dice in a colour picture, and the things that may be dice."""
        seen: list[Sighting] = []
        with self._turn:
            finds = search(self._detector, image, setup)
            for find in finds:
                if not find.is_faint and not any(explains(die, find) for die in seen if die.is_die > 0.99):
                    seen.append(self._faces.examine(image, find))
            again = [self._faces.examine(image, find) for find in second_chances(seen, finds)]
        seen += filter(shows_a_face, again)
        return sift([sighting for sighting in seen if not _is_mark(sighting, setup, image)])


def _in_colour(image: Image) -> Image:
    is_bytes = isinstance(image, np.ndarray) and image.dtype == np.uint8 and image.size
    channels = np.atleast_3d(image).shape[2] if is_bytes and image.ndim in (2, 3) else 0
    if channels not in (1, 3, 4):
        raise ValueError("This is no picture. Give an 8-bit grey, BGR or BGRA array, such as Photo.image.")
    if channels == 3:
        return np.ascontiguousarray(image)
    return np.asarray(
        cv2.cvtColor(image, cv2.COLOR_GRAY2BGR if channels == 1 else cv2.COLOR_BGRA2BGR), np.uint8
    )


def _is_mark(sighting: Sighting, setup: TraySetup, image: Image) -> bool:
    """Whether this is something on the empty tray. A plain die that has landed on a mark still counts."""
    height, width = image.shape[:2]
    gaps = (math.hypot(x * width - sighting.x, y * height - sighting.y) for x, y in setup.marks)
    gap = min(gaps, default=math.inf) / sighting.size
    return gap < (0.08 if sighting.is_die > 0.99 and sighting.pips_agree else 0.4)


def _describe(image: Image, die: Sighting, dice: list[Sighting]) -> Die:
    height, width = image.shape[:2]
    chances = die.chances[1:7].tolist()
    return Die(
        face=die.face,
        confidence=chances[die.face - 1] * (1 if die.pips_agree else 0.5),
        colour=colour_of(image, die),
        box=_box(die, width, height),
        pips=die.pips,
        doubt=doubts.doubt_about(die, dice, image),
        chances=tuple(chances),
        size=die.size,
    )


def _box(die: Sighting, width: int, height: int) -> Box:
    reach = die.size * 0.65
    left, top = (min(max(round(at - reach), 0), limit - 1) for at, limit in ((die.x, width), (die.y, height)))
    right, bottom = min(round(die.x + reach), width), min(round(die.y + reach), height)
    return left, top, max(right - left, 1), max(bottom - top, 1)
