"""Reads the dice in one picture."""

import threading
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision import doubts
from vision.candidates import CandidateFinder
from vision.colours import colour_of, colour_of_marked
from vision.crops import crop_at
from vision.faces import PippedCandidate
from vision.filtering import Candidate, explains, is_inside, takes_in
from vision.kinds import FACES, KINDS
from vision.network import MODELS
from vision.numerals import FaceReading, read_numerals
from vision.pointing import die_at, die_in_crop, die_shown
from vision.reading import Box, Die, Doubt, Image, Reading, TraySetup
from vision.shapes import ShapedCandidate
from vision.taught import Match, TaughtFaces
from vision.tilt import allow_for_tilt, top_place


class DiceReader:
    """Reads pipped dice, numbered dice from d4 to d20, and dice that it has been taught, on any surface.

        reading = DiceReader().read(load_photo(Path("throw.jpg")).image)
        if reading.sure:
            print(reading.faces)

    Threads may share a reader; they take turns. `models` is a folder written by the training command.
    """

    def __init__(self, models: Path = MODELS) -> None:
        self._finder, self._taught = CandidateFinder(models), TaughtFaces()
        self._marks = self._finder.marks
        self._turn = threading.Lock()

    def read(
        self, image: Image, setup: TraySetup | None = None, kinds: Collection[str] | None = None
    ) -> Reading:
        """The dice from left to right. A reading with no dice is never sure: one may have been overlooked.

        `image` is 8-bit grey, BGR or BGRA, as OpenCV gives it. `kinds` are those to expect, built in or
        taught, and a die of another is doubted; by default, all are. Anything else raises ValueError.
        """
        image, setup = _in_colour(image), setup or TraySetup()
        with self._turn:
            awaited = self._awaited(kinds)
            dice, suspects = self._find(image, setup, awaited)
            dice = allow_for_tilt(dice, setup.tops, image)
            read = tuple(
                self._describe(image, die, dice, awaited) for die in sorted(dice, key=lambda die: die.x)
            )
        read = _doubting_bars(read)
        reasons = [die.doubt for die in read if die.doubt] + [Doubt.MAYBE_A_DIE] * bool(suspects)
        reasons += [Doubt.NO_DICE] * (not read)
        boxes = tuple(_box(suspect, image) for suspect in suspects)
        return Reading(read, sure=not reasons, doubt=reasons[0] if reasons else None, suspects=boxes)

    def teach(self, image: Image, kind: str, symbol: str) -> Image:
        """Learn a face from a picture of that one die. It may be called again for the same face.

        A new `kind` is a symbol die, whose faces count from 1 in the order taught. For a built-in kind,
        `symbol` is the number that the face counts as, such as "20" for a logo. Returns the die's crop.
        """
        crop = self.crop(image)
        self.teach_crop(crop, kind, symbol)
        return crop

    def crop(self, image: Image, at: tuple[float, float] | None = None) -> Image:
        """The die nearest a picture's middle, for `teach_crop`. Raises ValueError if there is none.

        With `at`, in shares of the picture, whatever lies there is taken for a die.
        """
        image = _in_colour(image)
        with self._turn:
            die = die_at(self._finder, image, at) if at else die_shown(self._finder, image)
        return crop_at(image, die.x, die.y, die.size)

    def teach_crop(self, crop: Image, kind: str, symbol: str, *, tentative: bool = False) -> None:
        """Learn from a crop that `teach` or `crop` gave, in this version or an earlier one.

        A `tentative` crop, such as one from a correction, counts only when another picture agrees with it.
        """
        crop = _in_colour(crop)
        with self._turn:
            self._taught.add(kind, symbol, crop, die_in_crop(self._finder, crop), tentative)

    def lookalike(self, crop: Image, kind: str, symbol: str) -> tuple[str, str] | None:
        """The kind and name of another taught face that this crop's could be taken for, if there is one."""
        crop = _in_colour(crop)
        with self._turn:
            other = self._taught.lookalike(kind, symbol, crop, die_in_crop(self._finder, crop))
        return other and (other.kind, other.name)

    @property
    def taught_kinds(self) -> list[str]:
        return sorted(self._taught.kinds)

    def forget(self, kind: str | None = None) -> None:
        """Forget what was taught of one kind, or of all."""
        with self._turn:
            self._taught.forget(kind)

    def _awaited(self, kinds: Collection[str] | None) -> Collection[str]:
        known = [*KINDS, *sorted(self._taught.kinds - set(KINDS))]
        if unknown := [kind for kind in kinds or () if kind not in known]:
            raise ValueError(f"No kind of die is called {unknown[0]!r}. Choose from {', '.join(known)}.")
        return kinds or known

    def _find(
        self, image: Image, setup: TraySetup, kinds: Collection[str]
    ) -> tuple[list[Candidate], list[Candidate]]:
        """The dice and the suspects. Whatever shows a taught face is a die, however it looks."""
        is_taught = bool(self._taught.kinds & set(kinds))
        dice, suspects, faint = self._finder.find(image, setup, thorough=is_taught)
        for thing in [*suspects, *faint] * is_taught:
            shaped = self._finder.shaped(image, thing)
            if any(takes_in(die, shaped) and not is_inside(die, shaped) for die in dice):
                continue
            is_likely = thing in suspects or not dice
            match = self._taught.match(image, shaped, kinds, thorough=is_likely)
            if match and (match.is_alike if is_likely else not match.doubt):
                dice = [*(it for it in dice if not is_inside(it, shaped)), shaped]
                suspects = [it for it in suspects if it is not thing and not explains(shaped, it)]
        return dice, suspects

    def _describe(self, image: Image, die: Candidate, dice: list[Candidate], kinds: Collection[str]) -> Die:
        if isinstance(die, PippedCandidate):
            chances, colour, pips = tuple(die.chances[1:7].tolist()), colour_of(image, die), die.pips
            doubt = doubts.doubt_about(die, dice, image) or (None if "d6" in kinds else Doubt.OTHER_KIND)
            face = FaceReading("d6", die.face, chances[die.face - 1] * (1 if die.is_legible else 0.5), doubt)
        else:
            chances, colour, pips = (), colour_of_marked(image, die), ()
            face = read_numerals(self._marks, image, die, kinds)
            face = face._replace(doubt=doubts.doubt_about_place(die, dice, image) or face.doubt)
        if self._taught.kinds & set(kinds):
            face = self._as_taught(image, die, dice, kinds, face)
        return Die(
            face=face.face,
            confidence=face.confidence,
            colour=colour,
            box=_box(die, image),
            pips=pips,
            doubt=face.doubt,
            chances=chances,
            size=die.size,
            kind=face.kind,
            symbol=face.symbol,
            tops=tuple((shown, top_place(die, top.at, image)) for shown, top in face.tops),
        )

    def _as_taught(
        self, image: Image, die: Candidate, dice: list[Candidate], kinds: Collection[str], read: FaceReading
    ) -> FaceReading:
        """What was taught settles a doubt. It overrules a sure numeral only on a symbol die."""
        shaped, has_pips = (
            self._finder.shaped(image, die),
            isinstance(die, PippedCandidate) and not read.doubt,
        )
        match = self._taught.match(image, shaped, kinds, thorough=not has_pips)
        if match is None:
            return read
        taught = match.reading
        if has_pips and not (match.is_twin and shaped.has_pips < 0.5 and not match.doubt):
            guess = taught if shaped.has_pips < 0.5 else read
            return guess._replace(doubt=Doubt.UNCLEAR) if _may_be_symbol(shaped, match) else read
        if taught.doubt:
            is_numbered = read.kind in kinds and (read.doubt is not Doubt.SYMBOL or taught.kind in FACES)
            return read if is_numbered else taught
        if not read.doubt and taught.kind in FACES:
            return read if taught[:2] == read[:2] else read._replace(doubt=Doubt.UNCLEAR)
        # The match has shown that it is a die, but not that the mark is the top one.
        placed = doubts.doubt_about_place(shaped, [shaped if it is die else it for it in dice], image)
        slanted = Doubt.WHICH_TOP if shaped.tops[0].weight < 0.8 else None
        return taught._replace(doubt=slanted if placed in (None, Doubt.MAYBE_A_DIE) else placed)


def _doubting_bars(dice: tuple[Die, ...]) -> tuple[Die, ...]:
    """A minus looks just like a plain 1, so beside a die with an untaught symbol, it may be either."""
    if not any(die.doubt is Doubt.SYMBOL for die in dice):
        return dice
    is_bar = [die.label == "1" and not die.pips and not die.doubt for die in dice]
    return tuple(
        replace(die, doubt=Doubt.SYMBOL) if bar else die for die, bar in zip(dice, is_bar, strict=True)
    )


def _may_be_symbol(pipped: ShapedCandidate, match: Match) -> bool:
    """A poker die's 9 can pass for a 6, and a plain 6 is not unlike that 9."""
    return match.is_twin or (pipped.has_pips < 0.5 and match.is_alike)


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


def _box(die: Candidate, image: Image) -> Box:
    height, width = image.shape[:2]
    reach = die.size * (0.65 if isinstance(die, PippedCandidate) else 0.75)
    left, top = (min(max(round(at - reach), 0), limit - 1) for at, limit in ((die.x, width), (die.y, height)))
    right, bottom = min(round(die.x + reach), width), min(round(die.y + reach), height)
    return left, top, max(right - left, 1), max(bottom - top, 1)
