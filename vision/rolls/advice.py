"""Plain advice on a camera's light, focus and distance, from one picture of dice in the tray."""

import statistics
from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Die, Image, Reading, TraySetup

DIM = 70  # grey level of the brightest parts
WASHED_OUT = 0.35  # share of the tray, or of a die, at pure white
SMALLEST = 28  # pixels across a die
LARGEST = 0.25  # a die's share of the tray's shorter side
SOFT = 0.075  # width of a pip's edge, over the die's side


@dataclass(frozen=True)
class Advice:
    topic: str
    good: bool
    text: str


def advise(picture: Image, reading: Reading, setup: TraySetup) -> list[Advice]:
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)
    height, width = grey.shape
    x, y, across, down = setup.area or (0, 0, 1, 1)
    tray = grey[int(y * height) : int((y + down) * height), int(x * width) : int((x + across) * width)]
    light = _light(tray, [_crop(grey, die) for die in reading.dice])
    if not reading.dice:
        text = "No dice can be seen. Put a few in the tray; if some are there, move the camera closer."
        return [light, Advice("dice", False, text)]
    size = statistics.median(die.size for die in reading.dice)
    softness = statistics.median(_softness(_crop(grey, die)) for die in reading.dice)
    return [light, _focus(softness, size), _distance(size, min(tray.shape)), _dice(reading)]


def _light(tray: Image, dice: list[Image]) -> Advice:
    if max(float(np.percentile(part, 98)) for part in (tray[::4, ::4], *dice)) < DIM:
        return Advice("light", False, "It is too dark. Put a lamp beside the tray.")
    if np.mean(tray[::4, ::4] >= 253) > WASHED_OUT:
        return Advice(
            "light", False, "It is too bright: the tray is washed out. Dim the lamp or move it away."
        )
    if any(np.mean(die >= 253) > WASHED_OUT and np.percentile(die, 2) > 150 for die in dice):
        return Advice("light", False, "Glare hides a die's pips. Move the lamp to one side, or shade it.")
    return Advice("light", True, "The light is good.")


def _focus(softness: float, size: float) -> Advice:
    # No edge is narrower than two pixels, so small dice are the distance's fault and not the lens's.
    if softness > max(SOFT, 3 / size):
        return Advice("focus", False, "The dice are blurred. Wipe the lens, focus it, or raise the camera.")
    return Advice("focus", True, "The dice are in focus.")


def _distance(size: float, tray_side: int) -> Advice:
    across = f"A die is {size:.0f} pixels across"
    if size < SMALLEST:
        return Advice("distance", False, f"{across}. Lower the camera until the tray fills the picture.")
    if size > LARGEST * tray_side:
        return Advice("distance", False, "The camera is so close that dice will roll out of view. Raise it.")
    return Advice("distance", True, f"{across}, which is plenty.")


def _dice(reading: Reading) -> Advice:
    faces = ", ".join(map(str, reading.faces))
    return Advice("dice", reading.sure, f"The dice read {faces}. {reading.doubt or ''}".strip())


def _crop(grey: Image, die: Die) -> Image:
    """The middle of the top face, where the pips are."""
    x, y, width, height = die.box
    return grey[y + height // 5 : y + height - height // 5, x + width // 5 : x + width - width // 5]


def _softness(face: Image) -> float:
    """The contrast over the steepest slope: how wide an edge is, as a share of the die."""
    side = 48
    levels = cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    slopes = np.hypot(*np.gradient(levels))
    dark, bright = np.percentile(levels, [1, 99])
    return float((bright - dark) / (np.percentile(slopes, 99) + 1e-3) / side * 0.78)
